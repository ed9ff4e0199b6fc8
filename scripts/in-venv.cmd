@echo off
rem Runs a command in the project's locked environment, making that first if need be.
rem Usage: scripts\in-venv.cmd [uv run options] COMMAND...
setlocal
set "root=%~dp0.."

set "uv=uv"
call uv --version >nul 2>&1
if not errorlevel 1 goto run
set "uv=%root%\.uv\Scripts\uv.exe"
if exist "%uv%" goto run

echo Installing uv into .uv 1>&2
rem The launcher comes with python.org's Python, which is not on the PATH by default.
set "python=py -3"
call py -3 --version >nul 2>&1
if errorlevel 1 set "python=python"
call %python% -m venv "%root%\.uv"
if errorlevel 1 goto no_python
"%root%\.uv\Scripts\python.exe" -m pip install --quiet --disable-pip-version-check uv
if errorlevel 1 exit /b 1

:run
rem pi-heif has no wheel for a later Python. If this computer has only that, uv fetches one that fits.
if not defined UV_PYTHON set "UV_PYTHON=>=3.11,<3.15"
"%uv%" run --project "%root%" --frozen %*
exit /b %errorlevel%

:no_python
echo zerotray needs Python 3.11 or later: install it from python.org 1>&2
exit /b 1
