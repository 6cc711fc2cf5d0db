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

Recording Examined::allTakes() const {
    const Side& side = candidate.side;
    return side.isObserved() || !side.source->takes ? *columns()
                                                    : runOfAllTakes(*side.source, candidate.edits);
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
    if (!overall)
        return against + QObject::tr("nothing in common");
    if (const auto& difference = overall->first) {
        return against + QObject::tr("differs from frame %1%2, in %3")
                             .arg(QString::number(overall->a->numberOf(difference->frame)),
                                  QString::fromStdString(takeSuffixOf(*overall)),
                                  QString::fromStdString(difference->column));
    }
    if (!overall->isComplete)
        return against +
               QObject::tr("incomplete, as %1")
                   .arg(QString::fromStdString(describeOmission(overall->omissions.front(), "A", "B")));
    const FrameIndex all = overall->a->frameCount;
    const bool isPartial = overall->takeCount == 1 && overall->matchingCount < all;
    return against + QObject::tr("matches %1").arg(QString::fromStdString(describeTolerance(*overall))) +
           (isPartial ? QObject::tr(", on %1 of %2 frames").arg(overall->matchingCount).arg(all)
            : overall->omissions.empty() ? QString()
                                         : QObject::tr(" where they overlap"));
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
        CompareOptions options = inquiry.options;
        const Recording a = options.shownTakesOnly ? *first.columns() : first.allTakes();
        const Recording b =
            options.shownTakesOnly ? *findings.second->columns() : findings.second->allTakes();
        findings.overall = std::make_shared<const Comparison>(compare(a, b, options));
        findings.report = describeDiff(explainedReport(*findings.overall), options);
        findings.comparison = findings.overall;
        if (findings.overall->a->take != a.take || findings.overall->b->take != b.take) {
            options = {
                .rules = options.rules, .offset = numberOffsetOf(*findings.overall), .shownTakesOnly = true};
            findings.comparison = nullptr;
            findings.comparison = std::make_shared<const Comparison>(compare(a, b, options));
        }
        // B was put on A's frames, and must be drawn on them too.
        if (const RecordingPtr& compared = findings.comparison->b; compared->frameStep != b.frameStep)
            findings.second = examineOne({observedSideOf(compared)}, nullptr, known, stop);
        findings.events =
            mergeEvents(std::move(findings.events), differenceEvents(findings.comparison->differing));
    } catch (const Error& error) {
        if (!findings.overall)
            findings.report = std::string("They cannot be compared: ") + error.what();
    }
    return findings;
}

} // namespace camscope
