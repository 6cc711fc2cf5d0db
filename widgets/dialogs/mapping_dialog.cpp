#include "widgets/dialogs/mapping_dialog.h"

#include "camscope/base/error.h"
#include "core/formats/log/columns/column_names.h"
#include "widgets/common/theme.h"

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

constexpr std::size_t placeChooserCount = 6;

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
    : QDialog(parent), m_preview(std::move(preview)), m_problem(theme::plainLabel()) {
    setWindowTitle(tr("Map columns"));
    QPalette warning = m_problem->palette();
    warning.setColor(QPalette::WindowText, theme::warning);
    m_problem->setPalette(warning);
    m_problem->setWordWrap(true);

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
    resize(820, 580);
    refresh();
}

Mapping MappingDialog::mapping() const {
    const auto name = [&](std::size_t chooser) {
        const auto column = columnIn(m_choosers[chooser].box);
        return column ? m_preview.header[*column] : std::string();
    };
    return {.eye = {name(0), name(1), name(2)},
            .lookAt = {name(3), name(4), name(5)},
            .fov = name(6),
            .frame = name(7),
            .orientation = {static_cast<UpAxis>(m_up->currentIndex()),
                            static_cast<Handedness>(m_handedness->currentIndex())},
            .scale = m_scale->value(),
            .camera = m_preview.mapping.camera,
            .isInteger = m_preview.mapping.isInteger};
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
    m_table->horizontalHeader()->setMinimumSectionSize(fontMetrics().horizontalAdvance(tr("Look-at x")) + 16);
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
    m_up = new QComboBox;
    for (const std::string_view name : upAxisNames)
        m_up->addItem(toQt(name));
    m_up->setCurrentIndex(static_cast<int>(mapping.orientation.up));
    m_handedness = new QComboBox;
    m_handedness->addItems({tr("Right-handed"), tr("Left-handed")});
    m_handedness->setCurrentIndex(static_cast<int>(mapping.orientation.handedness));
    m_handedness->setToolTip(tr("The wrong one mirrors the picture"));
    m_scale = new ScaleBox;
    m_scale->setDecimals(6);
    m_scale->setRange(1e-6, 1e12);
    m_scale->setValue(mapping.scale);
    m_scale->setToolTip(tr("Every x, y and z is divided by this: 4096 for 20.12 fixed point"));

    auto* form = new QFormLayout;
    form->addRow(tr("Eye"), addTriple(tr("Eye"), mapping.eye));
    form->addRow(tr("Look-at"), addTriple(tr("Look-at"), mapping.lookAt));
    form->addRow(tr("Field of &view"), addChooser(tr("Fov"), mapping.fov, tr("By its name, or else 45°")));
    form->addRow(tr("&Frame"), addChooser(tr("Frame"), mapping.frame, tr("By its name, or else row order")));
    form->addRow(tr("&Up axis"), m_up);
    form->addRow(tr("&Handedness"), m_handedness);
    form->addRow(tr("Fixed-&point scale"), m_scale);
    return form;
}

QComboBox* MappingDialog::addChooser(const QString& role, const std::string& chosen,
                                     const QString& noneText) {
    auto* box = new QComboBox;
    box->setAccessibleName(role);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->addItem(noneText);
    for (int column = 0; column < std::ssize(m_preview.header); ++column) {
        if (!m_preview.holdsText[column])
            box->addItem(toQt(m_preview.header[column]), column);
    }
    if (const auto column = findName(m_preview.header, chosen))
        box->setCurrentIndex(std::max(0, box->findData(static_cast<int>(*column))));
    connect(box, &QComboBox::currentIndexChanged, this, &MappingDialog::refresh);
    m_choosers.push_back({role, box});
    return box;
}

QLayout* MappingDialog::addTriple(const QString& role, const Mapping::Triple& chosen) {
    const std::size_t x = m_choosers.size();
    auto* row = new QHBoxLayout;
    for (std::size_t axis = 0; axis < chosen.size(); ++axis) {
        const QChar letter = QLatin1Char("xyz"[axis]);
        row->addWidget(addChooser(role + ' ' + letter, chosen.at(axis), tr("Choose %1").arg(letter)));
    }
    connect(m_choosers[x].box, &QComboBox::currentIndexChanged, this, [this, x] { suggestRest(x); });
    return row;
}

/// A vector's y and z nearly always follow its x.
void MappingDialog::suggestRest(std::size_t xChooser) {
    const int x = m_choosers[xChooser].box->currentIndex();
    for (int axis = 1; x > 0 && axis < 3; ++axis) {
        if (QComboBox* box = m_choosers[xChooser + axis].box; !columnIn(box) && x + axis < box->count())
            box->setCurrentIndex(x + axis);
    }
}

QString MappingDialog::problem() const {
    QHash<int, QString> roles;
    for (std::size_t i = 0; i < m_choosers.size(); ++i) {
        const auto& [role, box] = m_choosers[i];
        const auto column = columnIn(box);
        if (!column && i < placeChooserCount)
            return tr("Choose a column for %1.").arg(role);
        if (column && roles.contains(*column))
            return tr("%1 and %2 are the same column.").arg(roles[*column], role);
        if (column)
            roles[*column] = role;
    }
    return {};
}

void MappingDialog::refresh() {
    QStringList roles(m_table->columnCount());
    for (const auto& [role, box] : m_choosers) {
        if (const auto column = columnIn(box))
            roles[*column] = role;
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
