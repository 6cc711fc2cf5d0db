#pragma once

#include "core/formats/open_file.h"
#include "core/model/camera/camera_path.h"
#include "core/model/camera/conventions.h"
#include "core/model/camera/pose.h"

#include "tests/support/support.h"

namespace camscope::test {

/// Opens `text` as a file, with a map file's text and a convention if they are not empty.
inline Opened openLog(std::string text, std::string_view map = {}, std::string_view convention = {}) {
    MappingChoice choice;
    if (!map.empty())
        choice.given = parseMapping(map);
    if (!convention.empty())
        choice.convention = parseConvention(convention);
    InputFile file = InputFile::ofBytes(std::move(text));
    return readFile(file, "log", choice);
}

inline std::string sampleLog(const std::string& name) {
    return contentsOf(sourcePath("tests/data/" + name));
}

inline QString warningsIn(const Recording& recording) {
    QStringList all;
    for (const std::string& warning : recording.source.warnings)
        all << qt(warning);
    return all.join('\n');
}

inline QString textOf(Point point) {
    return QString("(%1, %2, %3)").arg(point.x).arg(point.y).arg(point.z);
}

} // namespace camscope::test

#define VERIFY_NEAR(point, expected, slack)                                                                  \
    QVERIFY2(lengthOf((point) - (expected)) <= (slack),                                                      \
             qPrintable(textOf(point) + " is not " + textOf(expected)))
