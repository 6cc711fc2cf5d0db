#include "app/window/viewing/compare_controller.h"

#include "app/window/actions.h"
#include "app/window/workspace.h"
#include "widgets/common/qt_text.h"
#include "widgets/compare/compare_panel.h"
#include "widgets/inspector/inspector.h"
#include "widgets/timeline/timeline.h"

#include <QAction>
#include <QFileInfo>

namespace camscope {
namespace {

constexpr LegendEntry matching{"A matches B", hue::green};
constexpr LegendEntry differing{"A differs from B", hue::vermilion};
constexpr LegendEntry notCompared{"Not compared", hue::grey, true};

Lane matchLane(const Comparison& comparison) {
    Lane lane{.title = "Match"};
    for (const auto& [ranges, legendEntry] :
         {std::pair(&comparison.matching, matching), std::pair(&comparison.differing, differing),
          std::pair(&comparison.gaps, notCompared), std::pair(&comparison.rowsOnlyInA, notCompared)}) {
        for (const FrameRange range : *ranges)
            lane.spans.push_back({range, {legendEntry}});
    }
    std::ranges::sort(lane.spans, {}, [](const LaneSpan& span) { return span.frames.first; });
    return lane;
}

/// Two files' own cameras, or two of one kind, go by their files' names.
QStringList headingsOf(const CameraTrack& a, const CameraTrack& b) {
    const auto fileOf = [](const CameraTrack& track) {
        return QFileInfo(toQt(track.recording->source.name)).completeBaseName();
    };
    const bool areFiles = a.isObserved && b.isObserved && !a.unedited && !b.unedited;
    return !areFiles && a.role() != b.role() ? QStringList{a.role(), b.role()}
                                             : QStringList{fileOf(a), fileOf(b)};
}

} // namespace

CompareController::CompareController(Document& document, const Actions& actions, Workspace& workspace)
    : m_document(document), m_workspace(workspace),
      m_panel(new ComparePanel({actions.compareWith, actions.previousDifference, actions.nextDifference})) {
    workspace.addPanel(m_panel, {"compare", tr("Compare"), tr("Where A and B differ"), PanelArea::Bottom});
    connect(&document, &Document::changed, this, &CompareController::showContents);
    connect(&document.analysis(), &AnalysisScheduler::resultChanged, this, &CompareController::showResult);
    connect(&document.active(), &ActiveRun::restarted, this, &CompareController::showResult);
    connect(m_panel, &ComparePanel::settingsEntered, this, [this](const ComparisonSettings& settings) {
        m_document.change(tr("Change the Comparison"),
                          [&](Contents& contents) { contents.comparison = settings; });
    });
    connect(m_panel, &ComparePanel::sidesChosen, this, [this](int a, std::optional<int> b) {
        m_document.chooseTracks(m_choices.at(a), b ? std::optional(m_choices.at(*b)) : std::nullopt);
    });
    connect(actions.nextDifference, &QAction::triggered, this, [this] { goToDifference(true); });
    connect(actions.previousDifference, &QAction::triggered, this, [this] { goToDifference(false); });
}

void CompareController::showContents() {
    if (!m_document.isOpen())
        return;
    const Contents& contents = m_document.contents();
    m_choices = contents.trackIds();
    QStringList titles;
    QStringList variants;
    for (const TrackId id : std::vector(m_choices)) {
        const CameraTrack& track = id.source->track(id.observed);
        titles << track.title();
        const std::vector<Variant>& all = contents.tuningOf(id.source).variants;
        for (std::size_t i = 0; !id.observed && all.size() > 1 && i < all.size(); ++i) {
            m_choices.push_back({id.source, false, i});
            variants << tr("Variant: %1").arg(toQt(all[i].name)) +
                            (id.source == contents.a.source
                                 ? ""
                                 : " (" + toQt(track.recording->source.name) + ')');
        }
    }
    const auto placeOf = [&](TrackId id) {
        return static_cast<int>(std::ranges::find(m_choices, Contents::exact(id)) - m_choices.begin());
    };
    m_panel->setSides(titles, variants, placeOf(contents.a),
                      contents.b ? std::optional(placeOf(*contents.b)) : std::nullopt);
    const auto hasTakes = [](TrackId id) { return id.source->recording()->takes != nullptr; };
    m_panel->setHasTakes(hasTakes(contents.a) || (contents.b && hasTakes(*contents.b)));
    m_panel->setSettings(contents.comparison);
}

void CompareController::showResult() {
    const AnalysisResult& result = m_document.analysis().result();
    m_panel->setReport(result.b   ? toQt(result.report)
                       : result.a ? tr("Choose a camera as B, or open another file with File → Compare With.")
                                  : QString());
    m_workspace.inspector().setComparison(
        result.comparison, result.a && result.b ? headingsOf(*result.a, *result.b) : QStringList());
    m_workspace.timeline().setExtraLanes(result.comparison ? std::vector{matchLane(*result.comparison)}
                                                           : std::vector<Lane>());
    m_workspace.fit();
}

void CompareController::goToDifference(bool forward) {
    const auto& comparison = m_document.analysis().result().comparison;
    const FrameIndex here = m_document.view().cursor();
    if (comparison)
        m_document.view().setCursor(
            (forward ? comparison->nextDifference(here) : comparison->previousDifference(here))
                .value_or(here));
}

} // namespace camscope
