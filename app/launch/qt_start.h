#pragma once

#include "app/launch/problems.h"

#include <QCoreApplication>
#include <QDir>
#include <QFontDatabase>
#include <QtGlobal>

#include <array>
#include <cstdlib>
#include <memory>

namespace camscope {

/// Makes Qt's application object. Where Qt cannot start, it prints several lines and aborts; this prints
/// `problem` and exits as for any other error.
template <class Application>
std::unique_ptr<Application> startQt(const char* problem) {
    // Qt keeps the arguments by reference, and a message handler can capture nothing.
    static std::string name = "camscope";
    static std::array<char*, 2> argv{name.data(), nullptr};
    static int argc = 1;
    static const char* const report = problem;

    const QtMessageHandler usual =
        qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString&) {
            if (type != QtFatalMsg)
                return;
            printProblem(report);
            std::_Exit(static_cast<int>(ExitStatus::BadInput));
        });
    auto application = std::make_unique<Application>(argc, argv.data());
    qInstallMessageHandler(usual);
    // The packages for Windows and for any Linux bring their fonts along.
    for (const QFileInfo& font :
         QDir(QCoreApplication::applicationDirPath() + "/fonts").entryInfoList(QDir::Files))
        QFontDatabase::addApplicationFont(font.filePath());
    return application;
}

} // namespace camscope
