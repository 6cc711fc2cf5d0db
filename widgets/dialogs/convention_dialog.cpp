#include "widgets/dialogs/convention_dialog.h"

#include "core/formats/log/columns/find_camera.h"
#include "core/model/camera/conventions.h"
#include "core/model/camera/logged_camera.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"
#include "widgets/dialogs/pose_card.h"

#include <QButtonGroup>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>

namespace camscope {

ConventionDialog::ConventionDialog(Recording log, LogPreview preview, QWidget* parent)
    : MappingQuestion(parent), m_log(std::move(log)), m_preview(std::move(preview)),
      m_cards(new QButtonGroup(this)), m_turn(new QComboBox) {
    constexpr int cardsInRow = 4;
    setWindowTitle(tr("Choose the engine"));
    auto* buttons = new QDialogButtonBox;
    QPushButton* use = buttons->addButton(tr("&Use This One"), QDialogButtonBox::AcceptRole);
    buttons->addButton(tr("Show Only the &Path"), QDialogButtonBox::RejectRole);
    use->setDefault(true);
    use->setEnabled(false);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_cards, &QButtonGroup::idToggled, use, [use] { use->setEnabled(true); });

    auto* grid = new QGridLayout;
    for (const ConventionInfo& convention : allConventions()) {
        const int id = static_cast<int>(convention.id);
        auto* card = new PoseCard(toQt(convention.title));
        m_cards->addButton(card, id);
        card->setChecked(convention.id == m_preview.found.convention);
        connect(card, &PoseCard::doubleClicked, this, &QDialog::accept);
        grid->addWidget(card, id / cardsInRow, id % cardsInRow);
    }

    m_turn->setAccessibleName(tr("A whole turn"));
    m_turn->addItem(tr("65,536 to the turn"), static_cast<int>(AngleUnit::Turn16));
    m_turn->addItem(tr("4,096 to the turn"), static_cast<int>(AngleUnit::Turn12));
    connect(m_turn, &QComboBox::currentIndexChanged, this, &ConventionDialog::showPreviews);
    grid->addWidget(m_turn, 1, cardsInRow - 1, Qt::AlignTop);
    if (withChosenUnit(m_preview.found) == m_preview.found)
        m_turn->hide();

    QLabel* help = theme::plainLabel(
        tr("Engines mean different things by the same rotation. Each card plays the log as that "
           "engine would: the camera's view, and its path from above. The answer is kept for "
           "logs with the same columns."));
    help->setWordWrap(true);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(
        theme::plainLabel(tr("Which engine wrote %1?").arg(toQt(m_log.source.name)), "heading"));
    layout->addWidget(help);
    layout->addLayout(grid, 1);
    layout->addWidget(buttons);
    showPreviews();
}

CameraLayout ConventionDialog::withChosenUnit(CameraLayout layout) const {
    for (const auto& [part, unit] : m_preview.found.angleUnits) {
        if (unit == AngleUnit::UnknownTurn)
            layout.angleUnits[part] = static_cast<AngleUnit>(m_turn->currentData().toInt());
    }
    return layout;
}

Mapping ConventionDialog::mapping() const {
    Mapping mapping = m_preview.mapping;
    mapping.layout = withChosenUnit(mapping.layout);
    if (m_cards->checkedId() >= 0)
        mapping.layout.convention = static_cast<Convention>(m_cards->checkedId());
    return mapping;
}

void ConventionDialog::showPreviews() {
    const CameraLayout layout = withChosenUnit(logged::layoutOf(m_log));
    const Timebase timebase(m_log);
    for (const ConventionInfo& convention : allConventions()) {
        qobject_cast<PoseCard*>(m_cards->button(static_cast<int>(convention.id)))
            ->play(PoseColumns(underConvention(layout, convention.id, m_log.columns), m_log.columns),
                   timebase, m_log.frameCount);
    }
}

} // namespace camscope
