#pragma once

#include "camscope/base/error.h"
#include "camscope/model/recording.h"

#include <QTest>

#include <filesystem>

namespace camscope::test {

/// The reference vectors and replays: $CAMSCOPE_TEST_DATA, or else ../shared beside the checkout.
std::filesystem::path sharedData();

/// A file of the checkout.
std::filesystem::path sourcePath(std::string_view relative);

/// Call from initTestCase(). Without the shared data, skips the whole test, or fails it if CI=true.
void requireSharedData();

/// Adds the test column "path", with a row for each file in `folder` of the shared data.
void addSharedFiles(std::string_view folder, std::string_view extension);

std::string contentsOf(const std::filesystem::path& path);
void writeFile(const std::filesystem::path& path, std::string_view contents);

Recording parseTrace(std::string text);
std::string traceText(const Recording& recording);

/// Reads "FRAMES:NAME=VALUE" edits.
EditList parseEdits(const Recording& recording, std::initializer_list<std::string_view> edits);

/// A field's value on every frame of a plain run.
std::vector<double> valuesOf(const Recording& recording, std::string_view field, const EditList& edits = {});

/// The message of the Error that `work` throws.
template <class Work>
QString errorFrom(Work&& work) {
    try {
        work();
    } catch (const Error& error) {
        return QString::fromUtf8(error.what());
    }
    return "no error";
}

inline QString qt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

} // namespace camscope::test

/// Fails, showing all of the QString `text`, unless it has `part` in it.
#define VERIFY_CONTAINS(text, part) QVERIFY2((text).contains(part), qPrintable(text))
