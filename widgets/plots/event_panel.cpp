#include "widgets/plots/event_panel.h"

#include "camscope/base/error.h"
#include "core/analysis/events/events.h"
#include "core/analysis/search/search.h"
#include "widgets/common/pane.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"
#include "widgets/plots/event_model.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QTableView>

namespace camscope {
namespace {

constexpr int typingPauseMs = 300;
constexpr int cellPadding = 10;
constexpr int minWidthForAll = 460;

/// A table, since unlike a tree it does no work for the rows that are out of view.
QTableView* makeTable(EventModel* model) {
    auto* table = new QTableView;
    table->setModel(model);
    table->setShowGrid(false);
    table->setWordWrap(false);
    table->setTabKeyNavigation(false);
    table->setSelectionBehavior(QAbstractItemView::SelectRows);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    table->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    table->horizontalHeader()->setMinimumSectionSize(1);
    table->setIconSize({3, 12});
    table->horizontalHeader()->setHighlightSections(false);
    table->horizontalHeader()->setSectionResizeMode(EventModel::Text, QHeaderView::Stretch);
    table->horizontalHeader()->setSortIndicator(EventModel::Frames, Qt::AscendingOrder);
    table->setSortingEnabled(true);
    table->verticalHeader()->hide();
    table->verticalHeader()->setMinimumSectionSize(1);
    table->verticalHeader()->setDefaultSectionSize(table->fontMetrics().height() + 4);
    table->setMinimumHeight(2 * table->verticalHeader()->defaultSectionSize());
    return table;
}

} // namespace

EventPanel::EventPanel(QWidget* parent)
    : QWidget(parent), m_model(new EventModel(this)), m_search(new QLineEdit), m_kinds(new QComboBox),
      m_message(theme::plainLabel()), m_table(makeTable(m_model)) {
    m_search->setPlaceholderText(tr("Find: eye_speed > 5"));
    m_search->setToolTip(theme::plainToolTip(tr("Finds frames by an expression over fields, such as\n"
                                                "eye_speed > 5 && abs(eye.y - prev(eye.y)) < 1\n"
                                                "Enter goes to the next match.")));
    m_search->setAccessibleName(tr("Find frames"));
    m_search->setClearButtonEnabled(true);
    m_kinds->setAccessibleName(tr("Kind of event"));
    m_kinds->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_message->setWordWrap(true);
    m_message->setContentsMargins(6, 0, 6, 4);
    m_message->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_table->setAccessibleName(tr("Events"));
    m_table->installEventFilter(this);

    auto* controls = new QHBoxLayout;
    controls->setContentsMargins(4, 4, 4, 4);
    controls->setSpacing(4);
    controls->addWidget(m_search, 1);
    controls->addWidget(m_kinds);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(controls);
    column->addWidget(m_message);
    column->addWidget(m_table, 1);

    m_typingPause.setSingleShot(true);
    m_typingPause.setInterval(typingPauseMs);
    connect(&m_typingPause, &QTimer::timeout, this, &EventPanel::refresh);
    connect(m_search, &QLineEdit::textChanged, &m_typingPause, qOverload<>(&QTimer::start));
    connect(m_search, &QLineEdit::returnPressed, this, &EventPanel::chooseNextMatch);
    connect(m_kinds, &QComboBox::activated, this, &EventPanel::refresh);
    connect(m_table, &QTableView::clicked, this, [this](const QModelIndex& index) { choose(index.row()); });
    m_table->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_table, &QWidget::customContextMenuRequested, this, &EventPanel::showMenu);
    setEvents({});
}

void EventPanel::setRecording(RecordingPtr recording) {
    m_recording = std::move(recording);
    refresh();
}

void EventPanel::setEvents(EventList events) {
    m_model->show({}, m_recording);
    m_events = std::move(events);
    listKinds();
    refresh();
}

void EventPanel::setFrame(FrameIndex frame) {
    m_model->setFrame(frame);
    const QModelIndex current = m_table->currentIndex();
    // A row that was just chosen stays where it is, under the pointer.
    if (!current.isValid() || m_model->eventAt(current.row()).frames.first != frame) {
        m_table->clearSelection();
        revealCursor();
    }
    m_table->viewport()->update();
}

void EventPanel::focusSearch() {
    m_search->setFocus(Qt::ShortcutFocusReason);
    m_search->selectAll();
}

bool EventPanel::eventFilter(QObject* watched, QEvent* event) {
    // Not the view's activated(), which on some desktops comes with every click as well.
    if (event->type() == QEvent::KeyPress) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        if ((key == Qt::Key_Return || key == Qt::Key_Enter) && m_table->currentIndex().isValid()) {
            choose(m_table->currentIndex().row());
            return true;
        }
    }
    return QWidget::eventFilter(watched, event);
}

void EventPanel::resizeEvent(QResizeEvent* /*event*/) {
    if (const bool isNarrow = width() < minWidthForAll; isNarrow != m_model->isBrief()) {
        m_model->setBrief(isNarrow);
        refresh();
    }
}

bool EventPanel::isSearching() const {
    return !m_search->text().trimmed().isEmpty();
}

std::optional<EventKind> EventPanel::wantedKind() const {
    const QVariant kind = m_kinds->currentData();
    return kind.isValid() ? std::optional(static_cast<EventKind>(kind.toInt())) : std::nullopt;
}

void EventPanel::listKinds() {
    std::array<int, eventKindNames.size()> counts{};
    for (const Event& event : m_events)
        ++counts[static_cast<std::size_t>(event.kind)];

    const std::optional<EventKind> wanted = wantedKind();
    m_kinds->clear();
    m_kinds->addItem(tr("All (%1)").arg(m_events.size()));
    for (std::size_t kind = 0; kind < counts.size(); ++kind) {
        const bool isWanted = wanted == static_cast<EventKind>(kind);
        if (counts[kind] > 0 || isWanted)
            m_kinds->addItem(tr("%1 (%2)").arg(toQt(eventKindNames[kind])).arg(counts[kind]),
                             static_cast<int>(kind));
        if (isWanted)
            m_kinds->setCurrentIndex(m_kinds->count() - 1);
    }
}

void EventPanel::refresh() {
    m_typingPause.stop();
    m_kinds->setVisible(!isSearching());
    if (isSearching())
        showMatches();
    else
        showEvents();
}

void EventPanel::showEvents() {
    showRows(m_events, wantedKind());
    say(m_recording && m_model->rowCount() == 0 ? tr("No events.") : QString());
}

void EventPanel::showMatches() {
    m_model->show({}, m_recording);
    if (!m_recording) {
        say(tr("There is nothing to search yet."));
        return;
    }
    try {
        m_matches = eventsOver(findFrames(*m_recording, m_search->text().toStdString()), EventKind::Found);
    } catch (const Error& error) {
        say(toQt(error.what()), true);
        return;
    }
    FrameIndex frames = 0;
    for (const Event& match : m_matches)
        frames += match.frames.last - match.frames.first + 1;
    showRows(m_matches, std::nullopt);
    say(frames == 0 ? tr("No frame matches.")
                    : tr("Found on %1 of %2 frames.").arg(frames).arg(m_recording->frameCount));
}

void EventPanel::showRows(const EventList& events, std::optional<EventKind> kind) {
    std::vector<const Event*> rows;
    std::array<bool, eventKindNames.size()> isListed{};
    for (const Event& event : events) {
        if (!kind || event.kind == kind) {
            rows.push_back(&event);
            isListed[static_cast<std::size_t>(event.kind)] = true;
        }
    }
    m_model->show(std::move(rows), m_recording);

    const auto widthOf = [&](const QString& text) {
        return fontMetrics().horizontalAdvance(text) + cellPadding;
    };
    int kindWidth = 0;
    for (std::size_t i = 0; i < isListed.size(); ++i)
        kindWidth = std::max(kindWidth, isListed[i] ? widthOf(toQt(eventKindNames[i])) : 0);
    m_table->setColumnWidth(EventModel::Frames,
                            std::max(widthOf(m_model->widestFrames()), widthOf(tr("Frame")) + cellPadding));
    m_table->setColumnWidth(
        EventModel::Kind, (m_model->isBrief() ? 0 : std::max(kindWidth, widthOf(tr("Kind")))) + cellPadding);
    m_table->setColumnWidth(EventModel::Length, widthOf("0.00 s"));
    revealCursor();
}

void EventPanel::say(const QString& text, bool isError) {
    theme::setRole(*m_message, isError ? "warning" : "dim");
    m_message->setText(text);
    m_message->setVisible(!text.isEmpty());
}

void EventPanel::revealCursor() {
    m_table->scrollTo(m_model->index(std::max(m_model->latestRow(), 0), 0));
}

void EventPanel::choose(int row) {
    // Copies, since a receiver may replace the events.
    const FrameIndex frame = m_model->eventAt(row).frames.first;
    const std::optional<GroupId> owner = m_model->eventAt(row).owner;
    Q_EMIT chosen(frame, owner);
}

void EventPanel::chooseNextMatch() {
    if (m_typingPause.isActive())
        refresh();
    if (!isSearching() || m_model->rowCount() == 0)
        return;
    const int next = m_model->neighbourRow(true);
    const int row = next >= 0 ? next : m_model->earliestRow();
    m_table->selectRow(row);
    choose(row);
}

void EventPanel::chooseNeighbour(bool isLater) {
    if (const int row = m_model->neighbourRow(isLater); row >= 0) {
        m_table->selectRow(row);
        choose(row);
    }
}

void EventPanel::clearFilters() {
    m_search->clear();
    m_kinds->setCurrentIndex(0);
    listKinds();
    refresh();
}

void EventPanel::showMenu(QPoint at) {
    const QModelIndex index = m_table->indexAt(at);
    if (!index.isValid())
        return;
    const Event event = m_model->eventAt(index.row());
    QMenu* menu = makeContextMenu(this);
    menu->addAction(tr("Select Its Frames"), this, [this, event] {
        Q_EMIT chosen(event.frames.first, event.owner);
        Q_EMIT rangeChosen(event.frames);
    });
    menu->addAction(tr("List Only This Kind"), this,
                    [this, kind = event.kind] {
                        m_kinds->setCurrentIndex(std::max(0, m_kinds->findData(static_cast<int>(kind))));
                        refresh();
                    })
        ->setEnabled(!isSearching());
    menu->addAction(tr("Copy"), this,
                    [text = index.siblingAtColumn(EventModel::Frames).data().toString() + ' ' +
                            toQt(event.text)] { QGuiApplication::clipboard()->setText(text); });
    menu->popup(m_table->viewport()->mapToGlobal(at));
}

} // namespace camscope
