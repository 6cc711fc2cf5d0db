#include "core/program/program.h"

#include "camscope/base/error.h"
#include "core/base/text.h"
#include "core/model/camera/camera_parts.h"
#include "core/model/camera/logged_camera.h"
#include "core/program/answer_reader.h"
#include "core/program/command.h"
#include "core/program/conversation.h"
#include "core/program/inputs.h"
#include "core/program/request_writer.h"

#include <fmt/format.h>

#include <numeric>

namespace camscope::program {
namespace {

/// The program's input ends at once, so that even one that never flushes its output is heard.
Declaration askForDeclaration(const ProgramCommand& command, std::chrono::milliseconds timeout,
                              const Progress& progress) {
    Conversation conversation(command, timeout, nullptr, [&] {
        if (progress)
            progress(0);
    });
    try {
        return parseDeclaration(conversation.firstLine());
    } catch (const Error& error) {
        throw Error(conversation.withErrors(error.what())).within("its first line, before any frame");
    }
}

std::string usualNameOf(const ProgramCommand& command) {
    const std::vector<std::filesystem::path> files = filesNamedBy(command);
    return printable(files.empty() ? splitCommand(command.line).front() : files.back().filename().string());
}

/// What the inputs say of how to read a camera, without their columns.
CameraLayout settingsOf(const Recording& inputs) {
    CameraLayout layout = logged::layoutOf(inputs);
    layout.columns.clear();
    layout.secondsPerTick.reset();
    return layout;
}

} // namespace

Program::Program(ProgramCommand command, const Recording& source, const Tunables& earlier,
                 std::chrono::milliseconds timeout, const Progress& progress)
    : m_command(std::move(command)), m_timeout(timeout) {
    within(printable(m_command.line), [&] {
        const Declaration declaration = askForDeclaration(m_command, timeout, progress);
        m_inputs = inputsFor(declaration, source, earlier);
        m_inputs.source.name = declaration.name.empty() ? usualNameOf(m_command) : declaration.name;
    });
    SourceInfo& info = m_inputs.source;
    info.program = m_command;
    info.summary = "Worked out by a program of yours.";
    info.properties = {{"Command", printable(m_command.line), printable(m_command.folder)}};
    if (!source.source.program)
        info.properties.push_back({"Inputs from", source.source.name});
}

Recording Program::combine(const Recording& answers, const Recording* like) const {
    Recording result = m_inputs;
    CameraLayout layout = logged::layoutOf(answers);
    std::vector<FrameIndex> rows(m_inputs.frameCount, Column::noRow);
    std::iota(rows.begin(), rows.begin() + answers.frameCount, 0);
    for (Column column : answers.columns) {
        const std::string name = column.name();
        // Whether a number happens to be whole on every frame must not change its type from run to run.
        if (column.type() == ValueType::Integer && logged::isCameraColumn(name))
            column = column.convertedTo(ValueType::Double);
        if (m_inputs.findColumn(name) != nullptr) {
            column = column.renamed("out." + name);
            for (auto& entry : layout.columns)
                std::ranges::replace(entry.second, name, column.name());
        }
        if (result.findColumn(column.name()) == nullptr)
            result.columns.push_back(answers.frameCount == result.frameCount ? column
                                                                             : column.gathered(rows));
    }
    const CameraLayout given = logged::layoutOf(m_inputs);
    layout.columns.erase(CameraPart::Time);
    layout.secondsPerTick = given.secondsPerTick;
    for (const CameraPart part : {CameraPart::Subject, CameraPart::Time}) {
        if (given.has(part))
            layout.columns.emplace(part, given.columns.at(part));
    }
    logged::attachCamera(result, layout, like != nullptr ? like->ownCamera : nullptr);
    result.source.provenance = Provenance::Simulated;
    std::ranges::copy(answers.source.warnings, std::back_inserter(result.source.warnings));
    return result;
}

Result Program::runFrames(const EditList& edits, FrameIndex count, const Progress& progress,
                          const Recording* like) const {
    RequestWriter requests(m_inputs, edits, count);
    AnswerReader answers;
    Conversation conversation(
        m_command, m_timeout, [&](std::string& text) { return requests.appendTo(text); },
        [&] {
            if (progress)
                progress(static_cast<double>(answers.count()) / count);
        });
    Result result;
    try {
        conversation.firstLine();
        while (answers.count() < count)
            answers.add(conversation.nextLine());
        conversation.finish();
    } catch (const Error& error) {
        const FrameIndex frame = std::min(answers.count(), count - 1);
        const std::string message =
            conversation.withErrors(fmt::format("frame {}: {}", m_inputs.numberOf(frame), error.what()));
        if (answers.count() == 0 || answers.count() == count)
            throw Error(message);
        result.fault = {frame, std::nullopt, printable(m_command.line) + ": " + message};
    }
    result.recording = combine(within(fmt::format("frame {}", m_inputs.firstNumber),
                                      [&] { return std::move(answers).finish(settingsOf(m_inputs)); }),
                               like);
    result.recording.script = edits;
    result.errors = conversation.errors();
    return result;
}

Result Program::run(const EditList& edits, const Progress& progress, const Recording* like) const {
    return within(printable(m_command.line),
                  [&] { return runFrames(edits, m_inputs.frameCount, progress, like); });
}

Recording Program::runWhole(const EditList& edits, FrameIndex count, const Progress& progress) const {
    Result result =
        within(printable(m_command.line), [&] { return runFrames(edits, count, progress, nullptr); });
    if (result.fault)
        throw Error(result.fault->message);
    return std::move(result.recording);
}

} // namespace camscope::program
