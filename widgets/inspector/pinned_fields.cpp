#include "widgets/inspector/pinned_fields.h"

#include "widgets/common/field_text.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"

#include <QAbstractItemView>
#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QSlider>

#include <cmath>

namespace camscope {
namespace {

constexpr std::size_t maxPinned = 6;
constexpr int pinnedNameWidth = 132;

/// A slider's notches, which fall on round numbers.
struct Notches {
    explicit Notches(const Field& field) : range(field.pinned.value_or(field.domain)) {
        const double finest = std::pow(10, std::ceil(std::log10((range.high - range.low) / 1000)));
        step = field.type == ValueType::Float ? finest : std::max(1.0, finest);
    }

    bool exist() const { return std::isnormal(step) && std::abs(range.low / step) < 1e9; }
    int of(double number) const {
        return std::isnan(number)
                   ? 0
                   : static_cast<int>(std::lround(std::clamp(number, range.low, range.high) / step));
    }

    Domain range;
    double step = 1;
};

} // namespace

PinnedFields::PinnedFields(QWidget* parent) : QWidget(parent), m_grid(new QGridLayout(this)) {
    setAccessibleName(tr("Main values"));
    m_grid->setContentsMargins(8, 4, 8, 2);
    m_grid->setVerticalSpacing(2);
    m_grid->setColumnStretch(1, 1);
    hide();
}

void PinnedFields::setSnapshot(std::shared_ptr<const FrameSnapshot> snapshot, const EditList& edits) {
    m_snapshot = std::move(snapshot);
    m_edits = edits;
    refresh();
}

void PinnedFields::setReadOnly(bool readOnly) {
    m_isReadOnly = readOnly;
    setVisible(!m_rows.empty() && !readOnly);
}

void PinnedFields::setSelection(std::optional<GroupId> selection) {
    m_selection = selection;
    if (m_snapshot)
        refresh();
}

std::optional<GroupId> PinnedFields::shownSlot() const {
    const Schema& schema = m_snapshot->camera().schema();
    const Pool& pool = schema.pool();
    if (std::ranges::count(pool.slots, m_selection) > 0)
        return m_selection;
    if (const int current = pool.current ? m_snapshot->after.get(schema[*pool.current]).asInteger() : -1;
        current >= 0 && current < std::ssize(pool.slots))
        return pool.slots[current];
    const std::vector<GroupId> present = schema.presentSlots(m_snapshot->after);
    return present.empty() ? std::nullopt : std::optional(present.front());
}

std::vector<FieldId> PinnedFields::wantedFields() const {
    const Schema& schema = m_snapshot->camera().schema();
    const std::optional<GroupId> slot = shownSlot();
    std::vector<FieldId> pinned;
    std::vector<FieldId> ranged;
    for (const Field& field : schema.fields()) {
        if (field.pinned && (!schema[field.group].slot || field.group == slot))
            pinned.push_back(field.id);
        else if (field.kind == FieldKind::Parameter && std::isfinite(field.domain.high - field.domain.low))
            ranged.push_back(field.id);
    }
    // A camera that names none gets its first parameters that have a range.
    std::vector<FieldId>& fields = pinned.empty() ? ranged : pinned;
    fields.resize(std::min(fields.size(), maxPinned));
    return fields;
}

void PinnedFields::refresh() {
    const std::vector<FieldId> fields = wantedFields();
    const bool isOtherCamera = std::exchange(m_camera, m_snapshot->camera().id()) != m_camera;
    // Playback must not take away a list that is open.
    const bool isInUse = std::ranges::any_of(m_rows, [](const Row& row) {
        const auto* list = qobject_cast<QComboBox*>(row.control);
        return list != nullptr && list->view()->isVisible();
    });
    if (isOtherCamera || (!isInUse && !std::ranges::equal(fields, m_rows, {}, {}, &Row::field)))
        makeRows(fields);
    for (const Row& row : m_rows)
        showValue(row);
}

void PinnedFields::makeRows(const std::vector<FieldId>& fields) {
    const Schema& schema = m_snapshot->camera().schema();
    // The control whose signal led here may be among them.
    while (const std::unique_ptr<QLayoutItem> item{m_grid->takeAt(0)}) {
        item->widget()->disconnect(this);
        item->widget()->setObjectName({});
        item->widget()->hide();
        item->widget()->deleteLater();
    }
    m_rows.clear();
    for (const FieldId id : fields) {
        const Field& field = schema[id];
        const int line = static_cast<int>(m_rows.size());
        Row& row = m_rows.emplace_back(Row{id, theme::plainLabel(), makeControl(field)});
        row.name->setFixedSize(pinnedNameWidth, fontMetrics().height() + 5);
        row.control->setObjectName("pinned " + toQt(field.name));
        row.control->setAccessibleName(toQt(field.name));
        row.control->setFocusPolicy(Qt::TabFocus);
        for (QWidget* widget : std::initializer_list<QWidget*>{row.name, row.control})
            widget->setToolTip(theme::plainToolTip(toQt(field.name) + '\n' + toQt(field.help)));
        const bool isSlider = qobject_cast<QSlider*>(row.control) != nullptr;
        m_grid->addWidget(row.name, line, 0);
        m_grid->addWidget(row.control, line, 1, 1, isSlider ? 1 : 2);
        if (isSlider) {
            row.value = theme::plainLabel();
            row.value->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
            row.value->setFixedSize(fontMetrics().horizontalAdvance("-0000.0"), fontMetrics().height());
            m_grid->addWidget(row.value, line, 2);
        }
    }
    setVisible(!m_rows.empty() && !m_isReadOnly);
}

QWidget* PinnedFields::makeControl(const Field& field) {
    const auto enterOnce = [this, id = field.id](Value value) {
        Q_EMIT gestureBegan();
        Q_EMIT entered(id, value);
    };
    if (field.type == ValueType::Flag) {
        auto* box = new QCheckBox;
        connect(box, &QCheckBox::clicked, this, [=](bool isOn) { enterOnce(Value::ofFlag(isOn)); });
        return box;
    }
    if (!field.choices.empty()) {
        auto* list = new QComboBox;
        list->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        for (const Choice& choice : field.choices)
            list->addItem(valueText(field, Value::ofInteger(choice.value)), choice.value);
        connect(list, &QComboBox::activated, this,
                [=] { enterOnce(Value::ofInteger(list->currentData().toInt())); });
        return list;
    }
    auto* slider = new QSlider(Qt::Horizontal);
    const Notches notches(field);
    if (notches.exist())
        slider->setRange(notches.of(notches.range.low), notches.of(notches.range.high));
    slider->setEnabled(notches.exist());
    slider->setPageStep(std::max(1, (slider->maximum() - slider->minimum()) / 20));
    connect(slider, &QSlider::sliderPressed, this, &PinnedFields::gestureBegan);
    connect(slider, &QSlider::valueChanged, this, [=, this, &field](int notch) {
        const Value value = Value::nearest(field.type, notch * notches.step);
        if (!field.accepts(value))
            return;
        if (slider->isSliderDown())
            Q_EMIT entered(field.id, value);
        else
            enterOnce(value);
    });
    return slider;
}

void PinnedFields::showValue(const Row& row) const {
    const Schema& schema = m_snapshot->camera().schema();
    const Field& field = schema[row.field];
    const Edit* edit = editAt(m_edits, row.field, m_snapshot->frame);
    const Value value = edit != nullptr ? edit->value : m_snapshot->after.get(field);
    const QString name = schema[field.group].slot
                             ? toQt(m_snapshot->nameOf(field.group)) + ' ' + shortName(schema, field)
                             : toQt(field.name);
    row.name->setText(fontMetrics().elidedText(name, Qt::ElideMiddle, pinnedNameWidth));
    theme::setRole(*row.name, edit != nullptr ? "edited" : "");

    const QSignalBlocker quiet(row.control);
    if (auto* box = qobject_cast<QCheckBox*>(row.control)) {
        box->setChecked(value.bits() != 0);
    } else if (auto* list = qobject_cast<QComboBox*>(row.control)) {
        list->setPlaceholderText(valueText(field, value));
        if (!list->view()->isVisible())
            list->setCurrentIndex(list->findData(value.asInteger()));
    } else if (auto* slider = qobject_cast<QSlider*>(row.control)) {
        if (!slider->isSliderDown() && Notches(field).exist())
            slider->setValue(Notches(field).of(value.number()));
        const bool isEstimate = edit == nullptr && m_snapshot->recording->source.estimateAt(
                                                       row.field, m_snapshot->frame) != nullptr;
        row.value->setText((isEstimate ? "≈ " : "") + QString::number(value.number(), 'g', 5));
    }
}

} // namespace camscope
