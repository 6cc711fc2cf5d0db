#include "app/document/findings.h"

#include "camscope/base/error.h"
#include "core/analysis/compare/report.h"
#include "core/analysis/events/events.h"

#include <QObject>

namespace camscope {
namespace {

constexpr FrameIndex framesBetweenStops = 32 * Run::checkpointInterval;

std::shared_ptr<const Run> runToEnd(const Candidate& candidate, const std::stop_token& stop) {
    const auto run = std::make_shared<Run>(candidate.side.runnable, candidate.edits);
    while (!run->finished() && !stop.stop_requested())
        run->advanceThrough(run->computed() + framesBetweenStops);
    return run;
}

/// Finds `candidate` among `known`, or runs it and adds it there. `run` is its run if there is one already.
Examined examineOne(const Candidate& candidate, std::shared_ptr<const Run> run, std::vector<Examined>& known,
                    const std::stop_token& stop) {
    std::vector<RunSummaryPtr> summaries;
    for (const Examined& each : known) {
        if (each.candidate.side.runnable == candidate.side.runnable &&
            each.candidate.edits == candidate.edits)
            return {candidate, each.run, each.summary};
        summaries.push_back(each.summary);
    }
    return known.emplace_back(
        Examined{candidate, run ? std::move(run) : runToEnd(candidate, stop),
                 summarizeRun(candidate.side.runnable, candidate.edits, stop, summaries)});
}

} // namespace

QString Candidate::role() const {
    if (!variant.isEmpty())
        return variant.left(10);
    if (side.source->source.provenance == Provenance::Emulated)
        return QObject::tr("guest");
    return side.isObserved() ? QObject::tr("recorded") : QObject::tr("rig");
}

RecordingPtr Examined::columns() const {
    return candidate.side.isObserved() ? candidate.side.source : summary->columns;
}

const Examined* Findings::ghost() const {
    return first && unedited && !first->candidate.edits.empty() ? &*unedited : nullptr;
}

QString Findings::verdict() const {
    if (!first || !second)
        return {};
    const bool isOwnRig =
        second->candidate.variant.isEmpty() && !second->candidate.side.isObserved() &&
        second->candidate.side.source->source.name == first->candidate.side.source->source.name;
    const QString against =
        QObject::tr("Against %1: ").arg(isOwnRig ? QObject::tr("the rig") : second->candidate.title());
    if (!comparison)
        return against + QObject::tr("nothing in common");
    const auto& difference = comparison->first;
    if (!difference) {
        const FrameIndex matching = countFrames(comparison->matching);
        const FrameIndex all = first->columns()->frameCount;
        return against +
               QObject::tr("matches %1").arg(QString::fromStdString(describeTolerance(*comparison))) +
               (matching < all ? QObject::tr(", on %1 of %2 frames").arg(matching).arg(all) : QString());
    }
    return against + QObject::tr("differs from frame %1, in %2")
                         .arg(first->columns()->firstNumber + difference->frame)
                         .arg(QString::fromStdString(difference->column));
}

Findings examine(const Inquiry& inquiry, const Findings& earlier, const std::stop_token& stop) {
    std::vector<Examined> known;
    for (const auto* each : {&earlier.unedited, &earlier.first, &earlier.second}) {
        if (*each)
            known.push_back(**each);
    }
    Findings findings;
    const Examined& first = findings.first.emplace(
        examineOne(inquiry.first, std::make_shared<const Run>(inquiry.run), known, stop));
    if (!inquiry.first.side.isObserved())
        findings.unedited = examineOne({inquiry.first.side}, nullptr, known, stop);
    if (inquiry.second)
        findings.second = examineOne(*inquiry.second, nullptr, known, stop);
    if (stop.stop_requested())
        return {};

    findings.events = first.summary->events;
    if (!findings.second)
        return findings;
    try {
        const Recording& a = *first.columns();
        const Recording& b = *findings.second->columns();
        findings.comparison = std::make_shared<const Comparison>(compare(a, b, inquiry.options));
        findings.report = describeDiff(explainedReport(*findings.comparison, a, b), inquiry.options);
        findings.events =
            mergeEvents(std::move(findings.events), differenceEvents(findings.comparison->differing));
    } catch (const Error& error) {
        findings.report = std::string("They cannot be compared: ") + error.what();
    }
    return findings;
}

} // namespace camscope
