; Installs the folder NAME for the current user, so it needs no administrator.
Target amd64-unicode
!include MUI2.nsh

Name "camscope ${VERSION}"
OutFile "${NAME}-setup.exe"
InstallDir "$LOCALAPPDATA\Programs\camscope"
RequestExecutionLevel user
SetCompressor /SOLID lzma
ManifestDPIAware true

!define CLASSES "Software\Classes"
!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\camscope"
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\camscopew.exe"
!insertmacro MUI_PAGE_COMPONENTS
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Puts camscope among the programs that can open files with that ending.
!macro OFFER ending type description
    WriteRegStr HKCU "${CLASSES}\${type}" "" "${description}"
    WriteRegStr HKCU "${CLASSES}\${type}\DefaultIcon" "" "$INSTDIR\camscopew.exe,0"
    WriteRegStr HKCU "${CLASSES}\${type}\shell\open\command" "" '"$INSTDIR\camscopew.exe" "%1"'
    WriteRegStr HKCU "${CLASSES}\${ending}\OpenWithProgids" "${type}" ""
!macroend

!macro TELL_THE_SHELL
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section "camscope"
    SectionIn RO
    SetOutPath "$INSTDIR"
    File /r "${NAME}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\camscope.lnk" "$INSTDIR\camscopew.exe"
    !insertmacro OFFER .camscope camscope.session "camscope session"
    WriteRegStr HKCU "${CLASSES}\.camscope" "" "camscope.session"
    WriteRegStr HKCU "${UNINSTALL}" DisplayName "camscope"
    WriteRegStr HKCU "${UNINSTALL}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL}" DisplayIcon "$INSTDIR\camscopew.exe"
    WriteRegStr HKCU "${UNINSTALL}" UninstallString '"$INSTDIR\uninstall.exe"'
SectionEnd

Section "Offer to open Slippi replays"
    !insertmacro OFFER .slp camscope.replay "Slippi replay"
SectionEnd

Function .onInstSuccess
    !insertmacro TELL_THE_SHELL
FunctionEnd

Section Uninstall
    !include uninstall.nsh
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\camscope.lnk"
    DeleteRegValue HKCU "${CLASSES}\.slp\OpenWithProgids" camscope.replay
    DeleteRegKey HKCU "${CLASSES}\.camscope"
    DeleteRegKey HKCU "${CLASSES}\camscope.session"
    DeleteRegKey HKCU "${CLASSES}\camscope.replay"
    DeleteRegKey HKCU "${UNINSTALL}"
    !insertmacro TELL_THE_SHELL
SectionEnd
