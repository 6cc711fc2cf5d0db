#include "app/document/analysis.h"

#include "camscope/base/error.h"
#include "core/analysis/compare/report.h"
#include "core/analysis/compare/separation.h"
#include "core/analysis/events/events.h"
#include "core/analysis/search/quantities.h"
#include "core/base/text.h"
#include "widgets/common/qt_text.h"

#include <QObject>

namespace camscope {
namespace {

constexpr FrameIndex framesBetweenStops = 32 * Run::checkpointInterval;

/// Throws an Error for text that cannot be read.
CompareOptions optionsOf(const ComparisonSettings& settings) {
    const auto itemsOf = [](const std::string& list) {
        return toQt(list).remove(' ').split(',', Qt::SkipEmptyParts);
    };
    CompareOptions options{
        .overlap = settings.overlap, .shownTakesOnly = settings.shownTakesOnly, .placesB = true};
    if (!settings.by.empty())
        options.by = parsePairBy(settings.by);
    if (!settings.align.empty())
        options.align = parsePathFit(settings.align);
    for (const QString& item : itemsOf(settings.tolerance))
        options.rules.push_back(
            within(inQuotes(item.toStdString()), [&] { return parseToleranceRule(item.toStdString()); }));
    for (const QString& item : itemsOf(settings.ignore))
        options.rules.push_back({item.toStdString(), {.ignored = true}});

    const QString offset = toQt(settings.offset).trimmed();
    options.findOffset = offset == "auto";
    if (!offset.isEmpty() && !options.findOffset)
        options.offset = parseOffset(offset.toStdString());
    return options;
}

Recording columnsToCompare(const CameraTrack& track, const CompareOptions& options) {
    const bool isRunOfSeveral = !options.shownTakesOnly && !track.isObserved && track.recording->takes;
    return isRunOfSeveral ? runOfAllTakes(*track.recording, track.edits) : *track.columns();
}

CameraTrack withRun(CameraTrack track, const std::stop_token& stop) {
    if (!track.run) {
        const auto run = std::make_shared<Run>(track.runnable, track.edits);
        while (!run->finished() && !stop.stop_requested())
            run->advanceThrough(run->computed() + framesBetweenStops);
        track.run = run;
    }
    return track;
}

/// Takes the summary and run of its twin among `known`, or else makes the summary and adds the track there.
CameraTrack withSummary(CameraTrack track, std::vector<CameraTrack>& known, const Levels& levels,
                        const std::stop_token& stop) {
    std::vector<RunSummaryPtr> summaries;
    for (const CameraTrack& each : known) {
        if (each.summary && each.runnable == track.runnable && each.edits == track.edits &&
            each.summary->levels == levels) {
            track.run = track.run ? track.run : each.run;
            track.summary = each.summary;
            return track;
        }
        summaries.push_back(each.summary);
    }
    track.summary = summarizeRun(track.runnable, track.edits, stop, summaries, levels);
    return known.emplace_back(std::move(track));
}

} // namespace

const CameraTrack* AnalysisResult::ghost() const {
    return a && unedited && !a->edits.empty() ? &*unedited : nullptr;
}

QString AnalysisResult::verdict() const {
    if (!a || !b)
        return {};
    const bool isOwnRig =
        b->variant.isEmpty() && !b->isObserved && b->recording->source.name == a->recording->source.name;
    const QString rig = b->edits.empty() ? QObject::tr("the rig") : QObject::tr("the edited rig");
    const QString against = QObject::tr("Against %1: ").arg(isOwnRig ? rig : b->title());
    if (!overall)
        return against + QObject::tr("cannot be compared");
    if (const auto& difference = overall->first) {
        return against + QObject::tr("differs from frame %1%2, in %3")
                             .arg(QString::number(overall->a->numberOf(difference->frame)),
                                  toQt(takeSuffixOf(*overall)), toQt(difference->column));
    }
    if (!overall->isComplete)
        return against + QObject::tr("incomplete, as %1")
                             .arg(toQt(describeOmission(overall->omissions.front(), "A", "B")));
    const FrameIndex all = overall->a->frameCount;
    const bool isPartial =
        overall->takeCount == 1 && overall->alignment != Alignment::ByTime && overall->matchingCount < all;
    return against + QObject::tr("matches %1").arg(toQt(describeTolerance(*overall))) +
           (isPartial ? QObject::tr(", on %1 of %2 frames").arg(overall->matchingCount).arg(all)
            : overall->omissions.empty() ? QString()
                                         : QObject::tr(" where they overlap"));
}

AnalysisResult analyse(const AnalysisRequest& request, const AnalysisResult& earlier,
                       const std::stop_token& stop) {
    std::vector<CameraTrack> known;
    for (const auto* each : {&earlier.unedited, &earlier.b, &earlier.a}) {
        if (*each)
            known.push_back(**each);
    }
    AnalysisResult result;
    const CameraTrack& first = result.a.emplace(withSummary(request.a, known, request.levels, stop));
    if (!first.isObserved)
        result.unedited =
            withRun(withSummary({first.recording, first.runnable}, known, request.levels, stop), stop);
    else if (first.unedited)
        result.unedited =
            withRun(withSummary(CameraTrack::observed(first.unedited), known, request.levels, stop), stop);
    if (request.b)
        result.b = withRun(withSummary(*request.b, known, request.levels, stop), stop);
    if (stop.stop_requested())
        return {};

    result.events = first.summary->events;
    if (!result.b)
        return result;
    try {
        CompareOptions options = optionsOf(request.settings);
        const Recording a = columnsToCompare(first, options);
        const Recording b = columnsToCompare(*result.b, options);
        result.overall = std::make_shared<const Comparison>(compare(a, b, options));
        result.report = describeDiff(explainedReport(*result.overall), options);
        const bool isOnShow = result.overall->a->take == a.take && result.overall->b->take == b.take;
        options.shownTakesOnly = true;
        options.findOffset = false;
        if (result.overall->alignment != Alignment::ByTime)
            options.offset = numberOffsetOf(*result.overall);
        result.comparison =
            isOnShow ? result.overall : std::make_shared<const Comparison>(compare(a, b, options));
        // B was put on A's frames or in A's world, and must be drawn there too.
        const Comparison& shown = *result.comparison;
        if (shown.placedB || shown.b->frameStep != b.frameStep)
            result.b = withRun(withSummary(CameraTrack::observed(shown.placedB ? shown.placedB : shown.b),
                                           known, request.levels, stop),
                               stop);
        result.measures = separationOf(shown).columns();
        // A column of the file's own keeps its name.
        std::erase_if(result.measures,
                      [&](const Column& measure) { return findQuantity(a, measure.name()).has_value(); });
        result.events = mergeEvents(std::move(result.events), differenceEvents(result.comparison->differing));
    } catch (const Error& error) {
        if (!result.overall)
            result.report = std::string("They cannot be compared: ") + error.what();
    }
    return result;
}

} // namespace camscope
