#include "tests/support/support.h"

#include "camscope/model/rig.h"
#include "camscope/model/simulate.h"
#include "core/formats/log/trace_reader.h"
#include "core/formats/log/trace_writer.h"

#include <fstream>
#include <set>
#include <sstream>

namespace camscope::test {

namespace fs = std::filesystem;

fs::path sharedData() {
    const QByteArray given = qgetenv("CAMSCOPE_TEST_DATA");
    return given.isEmpty() ? sourcePath("../shared") : fs::path(given.toStdString());
}

fs::path sourcePath(std::string_view relative) {
    return (fs::path(CAMSCOPE_SOURCE_DIR) / relative).lexically_normal();
}

void requireSharedData() {
    if (fs::is_directory(sharedData() / "vectors"))
        return;
    const std::string message = "no test data in " + sharedData().string() + "; set CAMSCOPE_TEST_DATA";
    if (qgetenv("CI") == "true")
        QFAIL(message.c_str());
    QSKIP(message.c_str());
}

void addSharedFiles(std::string_view folder, std::string_view extension) {
    QTest::addColumn<QString>("path");
    for (const fs::path& path : std::set<fs::path>(fs::directory_iterator(sharedData() / folder), {})) {
        if (path.extension() == extension)
            QTest::newRow(path.filename().string().c_str()) << qt(path.string());
    }
}

std::string contentsOf(const fs::path& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

void writeFile(const fs::path& path, std::string_view contents) {
    std::ofstream(path, std::ios::binary) << contents;
}

Recording parseTrace(std::string text) {
    InputFile file = InputFile::ofBytes(std::move(text));
    return TraceReader(file, {}).read().recording;
}

std::string traceText(const Recording& recording) {
    std::string text;
    writeTrace(recording, [&](std::string_view piece) { text += piece; });
    return text;
}

EditList parseEdits(const Recording& recording, std::initializer_list<std::string_view> edits) {
    EditList list;
    for (const std::string_view edit : edits)
        list.push_back(parseEdit(recording.schema(), edit));
    return list;
}

std::vector<double> valuesOf(const Recording& recording, std::string_view field, const EditList& edits) {
    const FieldId id = recording.schema().require(field).id;
    const Column column = simulate(recording, edits, {&id, 1}).front();
    std::vector<double> values;
    values.reserve(column.cells().size());
    for (FrameIndex frame = 0; frame < recording.frameCount; ++frame)
        values.push_back(column[frame].number());
    return values;
}

} // namespace camscope::test
