@echo off
rem Sets zerotray up and starts the kiosk. Arguments go to zerotray, as in: .\play.cmd read photo.jpg
"%~dp0scripts\in-venv.cmd" --no-dev zerotray %*
