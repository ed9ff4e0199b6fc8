@echo off
rem Sets zerotray up and runs its tests. Arguments go to pytest.
setlocal
cd /d "%~dp0"
rem The tests read and write text as UTF-8, which is not the default on Windows.
set PYTHONUTF8=1
call scripts\in-venv.cmd pytest --numprocesses auto --maxprocesses 4 --dist loadfile %*
exit /b %errorlevel%
