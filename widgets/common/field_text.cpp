#include "widgets/common/field_text.h"

#include "camscope/analysis/tolerance.h"
#include "camscope/model/simulate.h"
#include "core/base/text.h"
#include "core/model/data/notation.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"

#include <QObject>

#include <algorithm>
#include <cmath>

namespace camscope {
namespace {

QString kindText(const Field& field) {
    if (field.oneShot)
        return QObject::tr("a command: an edit of it lasts one frame, unless it is for a selected range");
    if (field.kind != FieldKind::State)
        return toQt(nameOf(field.kind));
    return field.derived ? QObject::tr("state, worked out on each frame")
                         : QObject::tr("state, shown after the step and edited before it");
}

QString coloured(const QString& text, QColor colour) {
    return QString("<span style='color:%1'>%2</span>").arg(colour.name(), text.toHtmlEscaped());
}

} // namespace

QString shortName(const Schema& schema, const Field& field) {
    QString name = toQt(field.name);
    if (name.startsWith("in."))
        name.remove(0, 3);
    const Group& group = schema[field.group];
    const QString prefix = toQt(group.title).toLower().replace(' ', '.') + '.';
    // "player.x" stays whole: a lone "x" says too little.
    return name.startsWith(prefix) && name.size() > prefix.size() + 1 ? name.mid(prefix.size()) : name;
}

QString valueText(const Field& field, Value value, bool hex) {
    if (hex && (field.type == ValueType::Float || isWide(field.type)))
        return toQt(toHex(value));
    const QString label = toQt(field.labelOf(value));
    const QString number = toQt(toText(value));
    return label.isEmpty() ? number : QString("%1 (%2)").arg(number, label);
}

QString valueText(const Field& field, const Column& column, FrameIndex row, bool hex) {
    const bool isPlain = column.type() == ValueType::Text || (!hex && column.type() == ValueType::Double);
    return isPlain ? toQt(printable(cellText(column, row))) : valueText(field, column[row], hex);
}

Value parseTyped(const Field& field, const QString& text) {
    bool isHex = false;
    const std::uint32_t bits =
        text.trimmed().startsWith("0x", Qt::CaseInsensitive) ? text.toUInt(&isHex, 16) : 0;
    if (!isHex)
        return field.parse(text.toStdString());
    const Value value(field.type, bits);
    field.require(value);
    return value;
}

Value stepped(const Field& field, Value value, double steps, Qt::KeyboardModifiers modifiers) {
    double step = field.step;
    if (modifiers.testFlag(Qt::ShiftModifier))
        step /= 10;
    if (modifiers.testFlag(Qt::ControlModifier))
        step *= 10;
    const double wanted = (std::round(value.number() / step) + steps) * step;
    const Domain& domain = field.domain;
    const Value result =
        Value::nearest(field.type, std::clamp(wanted, domain.low + (domain.includesLow ? 0 : step),
                                              domain.high - (domain.includesHigh ? 0 : step)));
    return field.accepts(result) ? result : value;
}

std::pair<QString, QString> frameTitles(const Recording& recording) {
    if (recording.firstNumber != 0 || recording.frameStep != 1)
        return {QObject::tr("Row"), QObject::tr("Frame")};
    return {QObject::tr("Frame"), QObject::tr("Replay frame")};
}

QString framesText(const Recording& recording, FrameRange frames) {
    const qint64 first = recording.numberOf(frames.first);
    if (frames.first == frames.last)
        return QObject::tr("on frame %1").arg(first);
    if (frames.last == FrameRange::open)
        return QObject::tr("from frame %1 on").arg(first);
    return QObject::tr("on frames %1 to %2").arg(first).arg(recording.numberOf(frames.last));
}

bool isFilledIn(const Recording& recording, const Field& field) {
    return recording.playsBack() && field.kind == FieldKind::State &&
           recording.findColumn(field.name) == nullptr;
}

QString describeField(const FrameSnapshot& snapshot, const EditList& edits, const Field& field) {
    QStringList properties{kindText(field)};
    if (!field.derived && (canSimulate(*snapshot.recording) ||
                           (snapshot.recording->source.program && field.kind == FieldKind::Parameter)))
        properties << QObject::tr("default %1").arg(valueText(field, field.defaultValue));
    if (field.type != ValueType::Flag && !field.domain.describe().empty())
        properties << toQt(field.domain.describe());
    if (!field.gameName.empty())
        properties << QObject::tr("the game's %1").arg(toQt(field.gameName));
    if (!field.location.empty())
        properties << QObject::tr("at %1").arg(toQt(field.location));

    QStringList lines{"<b>" + toQt(field.name) + "</b>", toQt(field.help).toHtmlEscaped() + '.'};
    if (const Edit* edit = editAt(edits, field.id, snapshot.frame))
        lines << coloured(
            QObject::tr("Edited to %1 %2.")
                .arg(valueText(field, edit->value), framesText(*snapshot.recording, edit->frames)),
            theme::edited);
    else if (const Estimate* estimate = snapshot.recording->source.estimateAt(field.id, snapshot.frame))
        lines << coloured(QObject::tr("≈ Estimated: %1").arg(toQt(estimate->reason)), theme::warning);
    else if (isFilledIn(*snapshot.recording, field))
        lines << coloured(QObject::tr("≈ Not in the file: filled in by the rig."), theme::warning);
    lines << coloured(properties.join(" · "), theme::dim);
    return lines.join("<br>");
}

} // namespace camscope
