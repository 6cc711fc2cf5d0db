#include "widgets/dialogs/mapping_dialog.h"

#include "camscope/base/error.h"
#include "core/formats/log/columns/column_names.h"
#include "core/model/camera/camera_parts.h"
#include "core/model/camera/conventions.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"
#include "widgets/dialogs/dialog_parts.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTableWidget>

namespace camscope {
namespace {

/// The form of direction that a part belongs to. Yaw stands for the three named angles.
std::optional<CameraPart> directionFormOf(std::optional<CameraPart> part) {
    using enum CameraPart;
    if (part == Pitch || part == Roll)
        return Yaw;
    return part == LookAt || part == Forward || part == Quaternion || part == Angles || part == Yaw
               ? part
               : std::nullopt;
}

/// The first item leaves it unsaid, and the others are in the enum's order.
template <class Enum>
QComboBox* optionalChoice(const QStringList& items, std::optional<Enum> chosen) {
    auto* box = new QComboBox;
    box->addItems(items);
    box->setCurrentIndex(chosen ? static_cast<int>(*chosen) + 1 : 0);
    return box;
}

template <class Enum>
std::optional<Enum> chosenIn(const QComboBox* box) {
    return box->currentIndex() > 0 ? std::optional(static_cast<Enum>(box->currentIndex() - 1)) : std::nullopt;
}

/// The column that is chosen in `box`.
std::optional<int> columnIn(const QComboBox* box) {
    return box->currentData().isValid() ? std::optional(box->currentData().toInt()) : std::nullopt;
}

/// Shows 4096 and 0.01, not 4096.000000 and 0.010000.
class ScaleBox : public QDoubleSpinBox {
public:
    QString textFromValue(double value) const override {
        return locale()
            .toString(value, 'f', QLocale::FloatingPointShortest)
            .remove(locale().groupSeparator());
    }
};

} // namespace

MappingDialog::MappingDialog(const QString& fileName, LogPreview preview, QWidget* parent)
    : MappingQuestion(parent), m_preview(std::move(preview)), m_problem(makeProblemLabel()) {
    setWindowTitle(tr("Map columns"));

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel);
    m_open = buttons->button(QDialogButtonBox::Open);
    m_save = buttons->addButton(tr("&Save as map file…"), QDialogButtonBox::ActionRole);
    m_save->setToolTip(tr("For --map on the command line"));
    m_open->setDefault(true);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_save, &QPushButton::clicked, this, &MappingDialog::saveAs);

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(theme::plainLabel(tr("Which columns of %1 are the camera?").arg(fileName), "heading"));
    layout->addWidget(makeTable(), 1);
    layout->addLayout(makeForm());
    layout->addWidget(m_problem);
    layout->addWidget(buttons);
    resize(860, 640);
    refresh();
}

Mapping MappingDialog::mapping() const {
    Mapping mapping = m_preview.mapping;
    CameraLayout& layout = mapping.layout;
    for (const Chooser& chooser : m_choosers) {
        if (chooser.part)
            layout.columns.erase(*chooser.part);
    }
    for (const Chooser& chooser : m_choosers) {
        const auto column = isInUse(chooser) ? columnIn(chooser.box) : std::nullopt;
        if (!chooser.part)
            mapping.frame = column ? m_preview.header[*column] : "";
        else if (column)
            layout.columns[*chooser.part].push_back(m_preview.header[*column]);
    }
    layout.convention = chosenIn<Convention>(m_convention);
    layout.up = chosenIn<UpAxis>(m_up);
    layout.handedness = chosenIn<Handedness>(m_handedness);
    mapping.scale = m_scale->value();
    return mapping;
}

bool MappingDialog::isInUse(const Chooser& chooser) const {
    const std::optional<CameraPart> form = directionFormOf(chooser.part);
    return !form || m_direction->currentData() == static_cast<int>(*form);
}

QTableWidget* MappingDialog::makeTable() {
    m_table =
        new QTableWidget(static_cast<int>(m_preview.rows.size()), static_cast<int>(m_preview.header.size()));
    m_table->setAccessibleName(tr("The log's first rows"));
    m_table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_table->setSelectionMode(QAbstractItemView::NoSelection);
    m_table->setFocusPolicy(Qt::NoFocus);
    m_table->verticalHeader()->hide();
    m_table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    m_table->horizontalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignTop);
    m_table->horizontalHeader()->setMinimumSectionSize(fontMetrics().horizontalAdvance(tr("Quaternion x")) +
                                                       16);
    for (int column = 0; column < m_table->columnCount(); ++column) {
        m_table->setHorizontalHeaderItem(column, new QTableWidgetItem(toQt(m_preview.header[column])));
        for (int row = 0; row < m_table->rowCount(); ++row) {
            auto* item = new QTableWidgetItem(toQt(m_preview.rows[row][column]));
            item->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
            m_table->setItem(row, column, item);
        }
    }
    m_table->resizeColumnsToContents();
    return m_table;
}

QLayout* MappingDialog::makeForm() {
    const Mapping& mapping = m_preview.mapping;
    QStringList engines{tr("Not said")};
    for (const ConventionInfo& convention : allConventions())
        engines << toQt(convention.title);
    m_convention = optionalChoice(engines, mapping.layout.convention);
    m_convention->setAccessibleName(tr("Engine"));
    connect(m_convention, &QComboBox::currentIndexChanged, this, &MappingDialog::refresh);
    QStringList axes{tr("The engine's up axis, or else y")};
    for (const std::string_view name : upAxisNames)
        axes << tr("%1 is up").arg(toQt(name));
    m_up = optionalChoice(axes, mapping.layout.up);
    m_handedness =
        optionalChoice({tr("The engine's hand, or else right"), tr("Right-handed"), tr("Left-handed")},
                       mapping.layout.handedness);
    m_handedness->setToolTip(tr("The wrong one mirrors the picture"));
    m_scale = new ScaleBox;
    m_scale->setDecimals(6);
    m_scale->setRange(1e-6, 1e12);
    m_scale->setValue(mapping.scale);
    m_scale->setToolTip(tr("Every x, y and z is divided by this: 4096 for 20.12 fixed point"));

    auto* form = new QFormLayout;
    const auto addRow = [&](const QString& title) -> QBoxLayout& {
        auto* row = new QHBoxLayout;
        form->addRow(title, row);
        return *row;
    };
    addPart(addRow(tr("Eye")), CameraPart::Eye, tr("Eye"));
    form->addRow(tr("Direction"), makeDirectionRow());
    addPart(addRow(tr("Subject")), CameraPart::Subject, tr("Subject"), tr("None"));
    addPart(addRow(tr("Field of view")), CameraPart::Fov, tr("Fov"), tr("By its name, or else 45°"));
    addPart(addRow(tr("Clock")), CameraPart::Time, tr("Time"), tr("By its name, or else 60 frames a second"));
    form->addRow(tr("&Frame"),
                 addChooser(std::nullopt, tr("Frame"), mapping.frame, tr("By its name, or else row order")));
    QBoxLayout& world = addRow(tr("Engine and axes"));
    for (QComboBox* box : {m_convention, m_up, m_handedness})
        world.addWidget(box, 1);
    form->addRow(tr("Fixed-&point scale"), m_scale);
    return form;
}

QLayout* MappingDialog::makeDirectionRow() {
    using enum CameraPart;
    auto* row = new QHBoxLayout;
    m_direction = new QComboBox;
    m_direction->setAccessibleName(tr("Direction"));
    row->addWidget(m_direction);
    for (const auto& [part, title] : {std::pair(LookAt, tr("Look-at")),
                                      {Forward, tr("Forward")},
                                      {Quaternion, tr("Quaternion")},
                                      {Angles, tr("Angles")}}) {
        m_direction->addItem(title, static_cast<int>(part));
        addPart(*row, part, title);
    }
    m_direction->addItem(tr("Pitch, yaw, roll"), static_cast<int>(Yaw));
    addPart(*row, Pitch, tr("Pitch"));
    addPart(*row, Yaw, tr("Yaw"));
    addPart(*row, Roll, tr("Roll"), tr("No roll"));
    m_direction->addItem(m_preview.found.has(Matrix) ? tr("The log's matrix") : tr("None: only a path"),
                         static_cast<int>(Matrix));
    row->addStretch();

    const CameraPart found =
        directionOf(m_preview.found).value_or(rotationOf(m_preview.found).value_or(LookAt));
    m_direction->setCurrentIndex(m_direction->findData(static_cast<int>(found)));
    connect(m_direction, &QComboBox::currentIndexChanged, this, &MappingDialog::refresh);
    return row;
}

QComboBox* MappingDialog::addChooser(std::optional<CameraPart> part, const QString& role,
                                     const std::string& chosen, const QString& noneText) {
    auto* box = new QComboBox;
    box->setAccessibleName(role);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->addItem(noneText);
    for (int column = 0; column < std::ssize(m_preview.header); ++column) {
        if (!m_preview.holdsText[column] || part == CameraPart::Time)
            box->addItem(toQt(m_preview.header[column]), column);
    }
    if (const auto column = findName(m_preview.header, chosen))
        box->setCurrentIndex(std::max(0, box->findData(static_cast<int>(*column))));
    connect(box, &QComboBox::currentIndexChanged, this, &MappingDialog::refresh);
    m_choosers.push_back({part, role, box});
    return box;
}

void MappingDialog::addPart(QBoxLayout& row, CameraPart part, const QString& role, const QString& noneText) {
    const std::size_t first = m_choosers.size();
    const std::size_t width = infoOf(part).width;
    for (std::size_t i = 0; i < width; ++i) {
        const QString own = width == 1 ? role : role + ' ' + "xyzw"[i];
        const std::string chosen = m_preview.found.has(part) ? m_preview.found.columns.at(part).at(i) : "";
        const QString prompt = tr("Choose %1").arg(width == 1 ? role.toLower() : own.right(1));
        row.addWidget(addChooser(part, own, chosen, noneText.isEmpty() ? prompt : noneText), 1);
    }
    connect(m_choosers[first].box, &QComboBox::currentIndexChanged, this,
            [this, first] { suggestRest(first); });
}

/// A vector's y and z nearly always follow its x.
void MappingDialog::suggestRest(std::size_t first) {
    const int x = m_choosers[first].box->currentIndex();
    for (std::size_t i = first + 1; i < m_choosers.size() && m_choosers[i].part == m_choosers[first].part;
         ++i) {
        const int next = x > 0 ? x + static_cast<int>(i - first) : 0;
        if (QComboBox* box = m_choosers[i].box; (next == 0 || !columnIn(box)) && next < box->count())
            box->setCurrentIndex(next);
    }
}

QString MappingDialog::problem() const {
    using enum CameraPart;
    const CameraLayout layout = mapping().layout;
    QHash<int, QString> roles;
    for (const Chooser& chooser : m_choosers) {
        const auto& [part, role, box] = chooser;
        const auto column = columnIn(box);
        const bool isNeeded =
            part == Eye || (directionFormOf(part) && part != Roll) || (part && layout.has(*part));
        if (!isInUse(chooser) || (!column && !isNeeded))
            continue;
        if (!column)
            return tr("Choose a column for %1.").arg(role);
        if (roles.contains(*column))
            return tr("%1 and %2 are the same column.").arg(roles[*column], role);
        roles[*column] = role;
    }
    return awaitsConvention(layout) && !layout.convention
               ? tr("Choose the engine, since that says what a rotation means.")
               : QString();
}

void MappingDialog::refresh() {
    QStringList roles(m_table->columnCount());
    for (const Chooser& chooser : m_choosers) {
        chooser.box->setVisible(isInUse(chooser));
        if (const auto column = columnIn(chooser.box); column && isInUse(chooser))
            roles[*column] = chooser.role;
    }
    for (int column = 0; column < m_table->columnCount(); ++column) {
        m_table->horizontalHeaderItem(column)->setText(toQt(m_preview.header[column]) + '\n' + roles[column]);
        for (int row = 0; row < m_table->rowCount(); ++row)
            m_table->item(row, column)->setForeground(roles[column].isEmpty() ? theme::dim : theme::accent);
    }
    m_problem->setText(problem());
    m_open->setEnabled(m_problem->text().isEmpty());
    m_save->setEnabled(m_open->isEnabled());
}

void MappingDialog::saveAs() {
    const QString path = QFileDialog::getSaveFileName(this, tr("Save as map file"), "camera.map.json",
                                                      tr("Map files (*.json)"));
    if (path.isEmpty())
        return;
    try {
        saveMapping(mapping(), path.toStdString());
        m_problem->clear();
    } catch (const Error& error) {
        m_problem->setText(toQt(error.what()));
    }
}

} // namespace camscope
