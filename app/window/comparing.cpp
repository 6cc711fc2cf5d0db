#include "app/window/comparing.h"

#include "app/window/actions.h"
#include "camscope/base/error.h"
#include "widgets/common/theme.h"
#include "widgets/compare/compare_panel.h"

#include <QAction>

#include <algorithm>

namespace camscope {
namespace {

/// A pass over more frames than this takes too long to be worth finishing once its edits are out of date.
constexpr FrameIndex maxFramesToFinish = 30'000;

} // namespace

Comparing::Comparing(Document& document, const Actions& actions, ComparePanel& panel)
    : m_document(document), m_panel(panel), m_examiner([this] { return inquire(); }) {
    connect(&document, &Document::runAdvanced, &m_examiner, &Examiner::examineSoon);
    connect(&document, &Document::workChanged, this, &Comparing::followWork);
    connect(&document, &Document::opened, this, [this](Document::Opening opening) {
        m_growingSecond.reset();
        if (opening == Document::Opening::Fresh)
            m_examiner.forget();
        else
            m_examiner.interrupt();
    });
    connect(&m_examiner, &Examiner::failed, &panel, &ComparePanel::setReport);
    connect(&m_examiner, &Examiner::findingsChanged, this, &Comparing::showFindings);
    connect(&panel, &ComparePanel::sidesChosen, this, &Comparing::choose);
    connect(&panel, &ComparePanel::choicesChanged, &m_examiner, &Examiner::examineSoon);
    connect(actions.nextDifference, &QAction::triggered, this, [this] { goToDifference(true); });
    connect(actions.previousDifference, &QAction::triggered, this, [this] { goToDifference(false); });
}

void Comparing::open(std::vector<OpenFile> files, Work work, std::optional<FrameIndex> frame,
                     const std::optional<SavedComparison>& saved) {
    m_files = std::move(files);
    const bool isPair = m_files.size() > 1;
    m_first = {0, isPair && work.tuning == Tuning()};
    m_second.reset();
    if (isPair || m_files.front().sides.size() > 1)
        m_second = SideChoice{m_files.size() - 1, true};
    // What was taken from a game or a guest is shown as itself, with its rig beside it.
    if (!isPair && m_second && m_files.front().whole->source.isObserved() && work.tuning == Tuning())
        std::swap(m_first, *m_second);
    m_seeksFirstDifference = isPair && !frame;
    m_hasSoughtTake = false;
    m_panel.resetChoices(isPair ? std::nullopt : sideOf(m_first).source->tolerance);
    if (saved)
        adopt(*saved);
    m_variantCount = work.tuning.variants.size();
    m_document.open(sideOf(m_first).runnable, std::move(work), frame.value_or(0));
}

void Comparing::adopt(const SavedComparison& saved) {
    m_first = saved.first;
    m_second = saved.second;
    m_panel.setTyped({toQt(saved.tolerance), toQt(saved.ignore), toQt(saved.offset)});
}

void Comparing::compareWithLast(std::vector<OpenFile> files) {
    // The file's own camera is what is meant, unless the user has edited or driven the rig's.
    const bool isUntouched = m_document.work().tuning == Tuning() && showsFile();
    m_files = std::move(files);
    m_second = SideChoice{m_files.size() - 1, true};
    m_growingSecond.reset();
    m_seeksFirstDifference = true;
    m_panel.resetChoices(std::nullopt);
    if (isUntouched) {
        m_first = {0, true};
        m_document.replace(sideOf(m_first).runnable);
    }
    m_first.recording = 0;
    showSides();
    m_examiner.examineSoon();
}

void Comparing::compareWithVariant(std::size_t variant) {
    m_second = SideChoice{m_first.recording, false, variant};
    m_growingSecond.reset();
    showSides();
    m_examiner.examineSoon();
}

void Comparing::compareAs(std::vector<OpenFile> files, const SavedComparison& saved) {
    m_files = std::move(files);
    m_growingSecond.reset();
    adopt(saved);
    if (const RecordingPtr& first = sideOf(m_first).runnable; first != m_document.run().recording())
        m_document.replace(first);
    showSides();
    m_examiner.examineSoon();
}

void Comparing::reload(std::vector<OpenFile> files) {
    // What was driven is not the file's, and stays.
    const bool follows = showsFile();
    m_files = std::move(files);
    if (follows && !showsFile())
        m_document.replace(sideOf(m_first).runnable);
    showSides();
    m_examiner.examineSoon();
}

void Comparing::extend(std::vector<OpenFile> files) {
    m_files = std::move(files);
    if (const auto second = secondCandidate()) {
        const auto run = std::make_shared<Run>(m_growingSecond ? *m_growingSecond
                                                               : Run(second->side.runnable, second->edits));
        run->extend(second->side.runnable);
        run->advanceThrough(run->computed() + maxFramesToFinish);
        m_growingSecond = run;
    }
    m_document.extend(sideOf(m_first).runnable);
}

void Comparing::store(Session& session) const {
    const ComparePanel::Typed typed = m_panel.typed();
    SavedComparison saved{m_first, m_second, typed.tolerance.toStdString(), typed.ignore.toStdString(),
                          typed.offset.toStdString()};
    for (const OpenFile& file : m_files)
        session.recordings.push_back(file.whole);
    saved.first.observed = firstSide().isObserved();
    if (!showsFile()) {
        saved.first.recording = session.recordings.size();
        session.recordings.push_back(m_document.run().recording());
        if (saved.second && saved.second->variant)
            saved.second->recording = saved.first.recording;
    }
    session.comparison = saved;
}

bool Comparing::showsFile() const {
    return m_first.recording < m_files.size() && m_document.run().recording() == sideOf(m_first).runnable;
}

Side Comparing::firstSide() const {
    const RecordingPtr& shown = m_document.run().recording();
    return showsFile() ? sideOf(m_first) : Side{shown, shown};
}

OpenFile Comparing::firstFile() const {
    if (showsFile())
        return m_files[m_first.recording];
    OpenFile driven;
    driven.whole = m_document.run().recording();
    driven.sides = {firstSide()};
    return driven;
}

Side Comparing::rigSide() const {
    const Side first = firstSide();
    return first.isObserved() ? sideOf({m_first.recording, false}) : first;
}

void Comparing::showRig() {
    if (!firstSide().isObserved() || m_document.isEditable())
        return;
    if (m_second == SideChoice{m_first.recording, false})
        m_second = m_first;
    m_first.observed = false;
    m_document.replace(sideOf(m_first).runnable);
}

Companions Comparing::companions() const {
    const Findings& found = findings();
    Companions companions;
    if (found.unedited && found.unedited->run->recording() == m_document.run().recording() &&
        !m_document.run().edits().empty())
        companions.unedited = found.unedited->run;
    if (found.second)
        companions.second = m_growingSecond ? m_growingSecond : found.second->run;
    companions.secondOffset = found.comparison ? found.comparison->rowOffset : 0;
    return companions;
}

const Side& Comparing::sideOf(SideChoice choice) const {
    const OpenFile& file = m_files.at(choice.recording);
    return choice.observed ? file.sides.front() : file.sides.back();
}

std::optional<Candidate> Comparing::secondCandidate() const {
    if (!m_second)
        return std::nullopt;
    if (!m_second->variant)
        return Candidate{sideOf(*m_second)};
    const Variant& variant = m_document.work().tuning.variants.at(*m_second->variant);
    return Candidate{rigSide(), variant.active(), toQt(variant.name)};
}

std::vector<SideChoice> Comparing::allChoices() const {
    std::vector<SideChoice> choices;
    for (std::size_t file = 0; file < m_files.size(); ++file) {
        for (const Side& side : m_files[file].sides)
            choices.push_back({file, side.isObserved()});
    }
    return choices;
}

void Comparing::showSides() {
    if (m_files.empty())
        return;
    const std::vector<SideChoice> choices = allChoices();
    const auto placeOf = [&](SideChoice choice) {
        if (choice.variant)
            return static_cast<int>(choices.size() + *choice.variant);
        return static_cast<int>(
            std::ranges::find(choices, SideChoice{choice.recording, sideOf(choice).isObserved()}) -
            choices.begin());
    };
    QStringList titles;
    for (const SideChoice choice : choices)
        titles << titleOf(*sideOf(choice).source);
    QStringList variants;
    if (m_variantCount > 1) {
        for (const Variant& variant : m_document.work().tuning.variants)
            variants << tr("Variant: %1").arg(toQt(variant.name));
    }
    m_panel.setSides(titles, variants, placeOf(m_first),
                     m_second ? std::optional(placeOf(*m_second)) : std::nullopt);
    m_panel.setHasTakes(
        std::ranges::any_of(m_files, [](const OpenFile& file) { return file.whole->takes != nullptr; }));
    m_panel.fixFirst(showsFile() ? QString() : titleOf(m_document.recording()));
}

void Comparing::choose(int first, std::optional<int> second) {
    const std::vector<SideChoice> choices = allChoices();
    const Side& was = sideOf(std::exchange(m_first, choices.at(first)));
    m_second.reset();
    m_growingSecond.reset();
    if (second && std::cmp_less(*second, choices.size()))
        m_second = choices[*second];
    else if (second)
        m_second = SideChoice{m_first.recording, false, *second - choices.size()};
    if (const Side& now = sideOf(m_first); now.runnable != was.runnable)
        m_document.replace(now.runnable);
    m_examiner.examineSoon();
}

void Comparing::followWork() {
    // Variants are known by their places, which shift when one goes.
    const std::size_t count = m_document.work().tuning.variants.size();
    if (m_second && m_second->variant && (count < m_variantCount || *m_second->variant >= count))
        m_second.reset();
    m_variantCount = count;
    showSides();
    if (m_document.recording().frameCount > maxFramesToFinish)
        m_examiner.interrupt();
    m_examiner.examineSoon();
}

std::optional<Inquiry> Comparing::inquire() {
    const Run& run = m_document.run();
    if (!run.finished())
        return std::nullopt;
    Inquiry inquiry{{firstSide(), run.edits()}, run, secondCandidate(), {}};
    if (m_second && m_second->variant && m_document.hearsEdits())
        inquiry.first.variant = toQt(m_document.work().tuning.current().name);
    m_choiceProblem.clear();
    try {
        inquiry.options = m_panel.choices();
    } catch (const Error& error) {
        m_choiceProblem = toQt(error.what());
        inquiry.second.reset(); // A's own figures must still follow its edits.
    }
    return inquiry;
}

void Comparing::showFindings() {
    const Findings& found = findings();
    m_panel.setReport(!m_choiceProblem.isEmpty() ? m_choiceProblem
                      : found.second             ? toQt(found.report)
                      : found.first
                          ? tr("Choose a camera as B, or open another file with File → Compare With.")
                          : QString());
    Q_EMIT findingsChanged();
    if (!found.first || !m_seeksFirstDifference)
        return;
    const Comparison* overall = found.overall.get();
    const std::optional<Difference> difference = overall != nullptr ? overall->first : std::nullopt;
    if (difference && overall != found.comparison.get()) {
        // The frame is sought once the findings are those of its take.
        if (!std::exchange(m_hasSoughtTake, true))
            Q_EMIT takeWanted(m_first.recording, overall->a->take);
        return;
    }
    m_seeksFirstDifference = m_hasSoughtTake = false;
    if (difference)
        m_document.setCursor(difference->frame);
}

void Comparing::chooseTake(TakeIndex take) {
    m_seeksFirstDifference = m_hasSoughtTake = false;
    Q_EMIT takeWanted(m_first.recording, take);
}

void Comparing::keepToShownTake() {
    m_panel.setShownTakeOnly(true);
}

void Comparing::grow(std::vector<OpenFile> files, std::size_t file) {
    const bool isShown = showsFile() && file == m_first.recording;
    const bool isAtEnd = m_document.cursor() == m_document.recording().frameCount - 1;
    m_files = std::move(files);
    if (isShown)
        m_document.extend(sideOf(m_first).runnable);
    if (isShown && isAtEnd)
        m_document.setCursor(maxFrameCount);
    m_examiner.examineSoon();
}

void Comparing::goToDifference(bool forward) {
    if (!findings().comparison)
        return;
    const Comparison& comparison = *findings().comparison;
    const FrameIndex here = m_document.cursor();
    m_document.setCursor(
        (forward ? comparison.nextDifference(here) : comparison.previousDifference(here)).value_or(here));
}

} // namespace camscope
