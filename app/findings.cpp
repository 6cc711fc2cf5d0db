#include "camscope/app/findings.h"

#include "camscope/analysis/events.h"
#include "camscope/analysis/sides.h"
#include "camscope/app/commands/comparison_report.h"
#include "camscope/model/simulate.h"

#include <QObject>

namespace camscope {
namespace {

/// A recorded side's own columns, or else those of the run as far as it got.
RecordingPtr columnsOf(const Run& run, const Side& side) {
    if (side.isRecorded())
        return side.source;
    Recording reached = *run.recording();
    reached.frameCount = run.computed();
    for (Column& column : reached.columns)
        column = column.first(run.computed());
    return std::make_shared<const Recording>(recordRun(reached, run.edits()));
}

} // namespace

QString Findings::verdict() const {
    if (!second)
        return {};
    const QString against = QObject::tr("Against %1: ").arg(titleOf(*second->columns));
    if (!comparison)
        return against + QObject::tr("nothing in common");
    const auto& first = comparison->first;
    return against +
           (first ? QObject::tr("differs from frame %1, in %2")
                        .arg(columns->firstNumber + first->frame)
                        .arg(QString::fromStdString(first->column))
                  : QObject::tr("matches %1").arg(QString::fromStdString(describeStrictness(*comparison))));
}

std::shared_ptr<const SecondSide> runSecondSide(const Side& side) {
    Run run(side.runnable);
    run.advanceThrough(FrameRange::open);
    RecordingPtr columns = columnsOf(run, side);
    return std::make_shared<const SecondSide>(SecondSide{side, std::move(run), std::move(columns)});
}

Findings examine(const Run& run, const Side& first, std::shared_ptr<const SecondSide> second,
                 const CompareOptions& options) {
    Findings findings{
        columnsOf(run, first), findEvents(*run.recording(), run.edits()), std::move(second), nullptr, {}};
    if (!findings.second)
        return findings;
    try {
        const Recording& a = *findings.columns;
        const Recording& b = *findings.second->columns;
        findings.comparison = std::make_shared<const Comparison>(compare(a, b, options));
        findings.report = describeDiff(explainedReport(*findings.comparison, a, b), options);
        findings.events =
            mergeEvents(std::move(findings.events), differenceEvents(findings.comparison->differing));
    } catch (const Error& error) {
        findings.report = std::string("They cannot be compared: ") + error.what();
    }
    return findings;
}

} // namespace camscope
