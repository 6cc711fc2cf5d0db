#include "widgets/code/step_details.h"

#include "core/emulator/trace/register_table.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/rich_text.h"

#include <QObject>

namespace camscope {
namespace {

using guest::FrameTrace;

QString sectionOf(const QString& title, const QString& rows) {
    return rows.isEmpty()
               ? QString()
               : "<b>" + title + "</b><table cellspacing='1' style='margin-bottom:6px'>" + rows + "</table>";
}

QString linkBackTo(const FrameTrace& trace, FrameTrace::StepIndex step) {
    return rich::link(QString::number(step),
                      "← " + rich::escaped(trace.instructions.at(trace.steps[step].pc).text));
}

QString inputRows(const FrameTrace& trace, FrameTrace::StepIndex step) {
    QString rows;
    for (const auto& [name, value, producer] : trace.inputsOf(step)) {
        QString html = rich::escaped(value);
        if (producer)
            html += (html.isEmpty() ? "" : "<br>") + linkBackTo(trace, *producer);
        rows += rich::propertyRow(rich::escaped(name), html);
    }
    return rows;
}

QString outputRows(const FrameTrace& trace, FrameTrace::StepIndex step) {
    const guest::DataFlow& operands = trace.instructions.at(trace.steps[step].pc).operands;
    // The PS1's loads reach their register an instruction late.
    const bool isLate = trace.console == Console::Ps1 && operands.access == guest::DataFlow::Access::Load;
    const std::vector<std::uint8_t> registers = trace.registersBefore(step + (isLate ? 2 : 1));
    QString rows;
    for (const std::string& name : operands.writes) {
        const guest::RegisterInfo* info = guest::findRegister(trace.console, name);
        rows += rich::propertyRow(rich::escaped(name),
                                  info != nullptr ? rich::escaped(info->textIn(registers)) : QString());
    }
    if (const Address address = trace.steps[step].address;
        operands.access == guest::DataFlow::Access::Store) {
        const auto name = trace.dataNames.find(address);
        rows += rich::propertyRow(name != trace.dataNames.end() ? rich::escaped(name->second)
                                                                : QObject::tr("memory"),
                                  "0x" + hexOf(address));
    }
    return rows;
}

QString stackRows(const FrameTrace& trace, FrameTrace::StepIndex step) {
    constexpr std::size_t maxRows = 64;
    QString rows = "<tr><td>" + rich::escaped(trace.placeOf(trace.steps[step].pc)) + "</td></tr>";
    std::vector<FrameTrace::StepIndex> sites = trace.stackAt(step);
    sites.resize(std::min(sites.size(), maxRows));
    for (const FrameTrace::StepIndex site : sites)
        rows += "<tr><td>" +
                rich::link(QString::number(site), rich::escaped(trace.placeOf(trace.steps[site].pc))) +
                "</td></tr>";
    return rows;
}

QString registerRows(const FrameTrace& trace, FrameTrace::StepIndex step) {
    const std::vector<std::uint8_t> registers = trace.registersBefore(step);
    QString rows;
    for (const guest::RegisterInfo& info : guest::registersOf(trace.console)) {
        if (std::ranges::any_of(std::span(registers).subspan(info.offset, info.size()), std::identity()))
            rows += rich::propertyRow(rich::escaped(info.name), rich::escaped(info.textIn(registers)));
    }
    return rows;
}

} // namespace

QString describeStep(const FrameTrace& trace, FrameTrace::StepIndex step) {
    const bool isEnding = step + 1 == trace.steps.size() && !trace.ending.empty();
    const auto branch = trace.branchBefore(step);
    return (isEnding ? "<p>" + rich::escaped(trace.ending) + "</p>" : QString()) +
           sectionOf(QObject::tr("Reads"), inputRows(trace, step)) +
           sectionOf(QObject::tr("Writes"), isEnding ? QString() : outputRows(trace, step)) +
           sectionOf(QObject::tr("Came here by"),
                     branch ? "<tr><td>" + linkBackTo(trace, *branch) + "</td></tr>" : QString()) +
           sectionOf(QObject::tr("Call stack"), stackRows(trace, step)) +
           sectionOf(QObject::tr("Registers before it, unless 0"), registerRows(trace, step));
}

} // namespace camscope
