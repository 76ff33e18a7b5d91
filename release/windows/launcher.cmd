@echo off
setlocal DisableDelayedExpansion
title oddice
rem In a network folder, Windows has already printed a warning that doesn't matter.
cls
if not exist "%~dp0program\python.exe" goto alone
echo Starting oddice. Its home page will open in your browser.
echo.
"%~dp0program\python.exe" -m oddice start %*
if "%errorlevel%"=="0" exit /b 0
echo.
echo oddice has stopped. If you didn't stop it, the lines above may say why,
echo and "Read me" says what to try.
goto wait

:alone
echo oddice can't start, as its "program" folder is not beside this file.
echo.
echo Still inside the zip? Close this window, right-click the zip and choose
echo "Extract All". Then double-click "Start oddice" in the new folder.
echo.
echo To start oddice from somewhere else, make a shortcut to this file, not a copy.

:wait
echo.
pause
exit /b 1
