; Mnemo's installer, for one user and without an administrator. windows.py gives the defines.
;
; Windows will not replace a running program, and every open assistant keeps a `mnemo stdio`
; running. So the app is asked to quit, and the bridges of this folder are ended. A bridge holds
; nothing that it has not committed.

Target ${TARGET}
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor lzma
AllowSkipFiles off

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include Sections.nsh
!include WinVer.nsh
!include x64.nsh

!define RUN_KEY "Software\Microsoft\Windows\CurrentVersion\Run"
!define APPROVED_KEY "Software\Microsoft\Windows\CurrentVersion\Explorer\StartupApproved\Run"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Mnemo"
!define APP "$INSTDIR\mnemo-app.exe"
!define CONSOLE "$INSTDIR\mnemo.exe"
!define RETIRED "$INSTDIR\mnemo.old"
!define MOST_PROCESSES 16384
!define QUERY_AND_TERMINATE 0x1001
!define TRIES 40
!define PAUSE_MS 250

Name Mnemo
OutFile "${INSTALLER}"
InstallDir "$LOCALAPPDATA\Programs\Mnemo"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation
BrandingText "Mnemo ${VERSION}"

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName Mnemo
VIAddVersionKey /LANG=0 ProductVersion "${VERSION}"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 FileDescription "Mnemo installer"
VIAddVersionKey /LANG=0 LegalCopyright "${COPYRIGHT}"

Var IsRunning
Var WasRunning

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_COMPONENTSPAGE_NODESC
!define MUI_FINISHPAGE_RUN "${APP}"
!define MUI_FINISHPAGE_TEXT "$(Finished)"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(MemoryStays)"
!insertmacro MUI_PAGE_COMPONENTS
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese

LangString StartAtLogin ${LANG_ENGLISH} "Start at login"
LangString StartAtLogin ${LANG_SIMPCHINESE} "登录时启动"
LangString Finished ${LANG_ENGLISH} "Mnemo is installed. It lives in the notification area, beside the clock.$\r$\n$\r$\nAfter an upgrade, restart the assistants that were open."
LangString Finished ${LANG_SIMPCHINESE} "Mnemo 已安装，它的图标在时钟旁的通知区域。$\r$\n$\r$\n升级后，请重启已经打开的助手。"
LangString MemoryStays ${LANG_ENGLISH} "Mnemo will be removed from this computer and from your assistants. Your memory stays, in the .mnemo folder of your user folder."
LangString MemoryStays ${LANG_SIMPCHINESE} "将从这台电脑和你的助手中移除 Mnemo。你的记忆会保留在用户文件夹的 .mnemo 中。"
LangString TooOld ${LANG_ENGLISH} "Mnemo needs 64-bit Windows 10 or later."
LangString TooOld ${LANG_SIMPCHINESE} "Mnemo 需要 64 位的 Windows 10 或更高版本。"
LangString InUse ${LANG_ENGLISH} "Another program is using files in $INSTDIR. Close your assistants and try again."
LangString InUse ${LANG_SIMPCHINESE} "其他程序正在使用 $INSTDIR 中的文件。请关闭助手后重试。"
LangString StillConnected ${LANG_ENGLISH} "Mnemo's entry could not be removed from every assistant. The details name the files to edit."
LangString StillConnected ${LANG_SIMPCHINESE} "未能从所有助手中移除 Mnemo 的配置。详细信息中列出了需要修改的文件。"

; nsExec starts the console program without a window.
!macro Command arguments
  nsExec::ExecToLog '"${CONSOLE}" ${arguments}'
  Pop $0
!macroend

; The installer and the uninstaller each need their own copy of a function.
!macro Functions un
  ; Call with "end" or "look" in $R0. $IsRunning says if the app was among this folder's processes.
  Function ${un}VisitProcesses
    StrCpy $IsRunning 0
    IntOp $8 ${MOST_PROCESSES} * 4
    System::Alloc $8
    Pop $1
    System::Call 'kernel32::K32EnumProcesses(p r1, i r8, *i 0 r2)'
    ${DoWhile} $2 > 0
      IntOp $2 $2 - 4
      IntPtrOp $3 $1 + $2
      System::Call '*$3(i.r4)'
      System::Call 'kernel32::OpenProcess(i ${QUERY_AND_TERMINATE}, i 0, i r4) p.r5'
      ${If} $5 P<> 0
        System::Call 'kernel32::QueryFullProcessImageNameW(p r5, i 0, w "" r6, *i ${NSIS_MAX_STRLEN})'
        ${If} $6 == "${APP}"
          StrCpy $IsRunning 1
        ${EndIf}
        ${If} $6 == "${APP}"
        ${OrIf} $6 == "${CONSOLE}"
        ${OrIf} $6 == "${RETIRED}"
          ${If} $R0 == end
            System::Call 'kernel32::TerminateProcess(p r5, i 1)'
          ${EndIf}
        ${EndIf}
        System::Call 'kernel32::CloseHandle(p r5)'
      ${EndIf}
    ${Loop}
    System::Free $1
  FunctionEnd

  Function ${un}RemovePrograms
    StrCpy $R0 look
    Call ${un}VisitProcesses
    StrCpy $WasRunning $IsRunning
    ${If} $WasRunning == 1
      !insertmacro Command quit
      ; That returns once the memory is closed, which is a moment before the process ends.
      ${For} $R1 1 ${TRIES}
        Call ${un}VisitProcesses
        ${If} $IsRunning == 0
          ${Break}
        ${EndIf}
        Sleep ${PAUSE_MS}
      ${Next}
    ${EndIf}
    ; A running program can be renamed, and then no assistant can start its bridge again.
    Rename "${CONSOLE}" "${RETIRED}"
    StrCpy $R0 end
    ${For} $R1 1 ${TRIES}
      Call ${un}VisitProcesses
      ClearErrors
      Delete "${CONSOLE}"
      Delete "${RETIRED}"
      Delete "${APP}"
      RMDir /r "$INSTDIR\_internal"
      ${IfNot} ${Errors}
        Return
      ${EndIf}
      Sleep ${PAUSE_MS}
    ${Next}
    MessageBox MB_ICONSTOP "$(InUse)" /SD IDOK
    Abort
  FunctionEnd
!macroend
!insertmacro Functions ""
!insertmacro Functions "un."

Section Mnemo Programs
  SectionIn RO
  ; A folder that was never Mnemo's may have an _internal of its own.
  ${If} ${FileExists} "$INSTDIR\uninstall.exe"
    Call RemovePrograms
  ${EndIf}
  SetOutPath "$INSTDIR"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  ; The programs come last, so that none can be started before it is whole.
  File /r "${FOLDER}\_internal"
  File "${FOLDER}\mnemo-app.exe"
  File "${FOLDER}\mnemo.exe"
  CreateShortcut "$SMPROGRAMS\Mnemo.lnk" "${APP}"

  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName Mnemo
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${APP}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" Publisher Mnemo
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  SectionGetSize ${Programs} $0
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize $0
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section "$(StartAtLogin)" Login
  WriteRegStr HKCU "${RUN_KEY}" Mnemo '"${APP}"'
SectionEnd

Section
  ${IfNot} ${SectionIsSelected} ${Login}
    DeleteRegValue HKCU "${RUN_KEY}" Mnemo
  ${EndIf}
  ${If} ${Silent}
  ${AndIf} $WasRunning == 1
    Exec '"${APP}"'
  ${EndIf}
SectionEnd

Function .onInit
  ${IfNot} ${AtLeastWin10}
  ${OrIfNot} ${RunningX64}
    MessageBox MB_ICONSTOP "$(TooOld)" /SD IDOK
    Abort
  ${EndIf}

  ; Start at login is offered to a new user; otherwise it stays as it is, unless /LOGIN asks.
  ${GetParameters} $0
  ClearErrors
  ${GetOptions} $0 /LOGIN $0
  ${If} ${Errors}
    ReadRegStr $0 HKCU "${RUN_KEY}" Mnemo
    ${If} $0 == ""
      ${If} ${Silent}
      ${OrIf} ${FileExists} "${APP}"
        !insertmacro UnselectSection ${Login}
      ${EndIf}
    ${EndIf}
  ${EndIf}
FunctionEnd

Section Uninstall
  ${If} ${FileExists} "${CONSOLE}"
    !insertmacro Command "disconnect --all"
    ${If} $0 != 0
      SetDetailsView show
      MessageBox MB_ICONEXCLAMATION "$(StillConnected)" /SD IDOK
    ${EndIf}
  ${EndIf}
  Call un.RemovePrograms
  Delete "$SMPROGRAMS\Mnemo.lnk"
  DeleteRegValue HKCU "${RUN_KEY}" Mnemo
  DeleteRegValue HKCU "${APPROVED_KEY}" Mnemo
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
SectionEnd
