#pragma once

#include "core/console/console.h"

#include "tests/support/support.h"

#include <QProcess>
#include <QTemporaryDir>

#include <cstring>

/// The cross compiler's own tools, as a second opinion on how instructions are encoded.
namespace camscope::test {

inline QString runMipsTool(const QString& tool, const QStringList& arguments) {
    QProcess process;
    process.start("mipsel-linux-gnu-" + tool, arguments);
    if (!process.waitForFinished() || process.exitCode() != 0)
        throw Error((tool + " failed: " + process.readAllStandardError()).toStdString());
    return process.readAllStandardOutput();
}

/// Just the instructions given: the assembler fills no delay slot.
inline std::vector<std::uint32_t> assembleMips(Console console, const QString& source) {
    const QTemporaryDir folder;
    const QString text = folder.filePath("code.s");
    const QString object = folder.filePath("code.o");
    writeFile(text.toStdString(), ".set noreorder\n" + source.toStdString() + "\n");
    runMipsTool("as", console == Console::Ps1 ? QStringList{"-march=r3000", text, "-o", object}
                                              : QStringList{"-march=r5900", "-mabi=o64", text, "-o", object});
    runMipsTool("objcopy", {"-O", "binary", "-j", ".text", object});
    const std::string bytes = contentsOf(object.toStdString());
    std::vector<std::uint32_t> words(bytes.size() / 4);
    std::memcpy(words.data(), bytes.data(), 4 * words.size());
    return words;
}

/// A line for each word, as if the first were at address 0.
inline QStringList objdumpOf(Console console, std::span<const std::uint32_t> words) {
    const QTemporaryDir folder;
    const QString path = folder.filePath("code.bin");
    writeFile(path.toStdString(), {reinterpret_cast<const char*>(words.data()), words.size_bytes()});
    const QString listing = runMipsTool(
        "objdump", {"-Dz", "-b", "binary", "-EL", "-M", "no-aliases,gpr-names=32", "--no-show-raw-insn", "-m",
                    console == Console::Ps1 ? "mips:3000" : "mips:5900", path});
    QStringList lines;
    for (const QString& line : listing.split('\n'))
        if (const auto colon = line.indexOf(":\t"); colon >= 0)
            lines << line.mid(colon + 2);
    return lines;
}

} // namespace camscope::test
