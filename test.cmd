@echo off
rem Sets zerotray up and runs its tests. Arguments go to pytest.
setlocal
cd /d "%~dp0"
call scripts\in-venv.cmd pytest --numprocesses auto --maxprocesses 4 --dist loadfile %*
exit /b %errorlevel%
