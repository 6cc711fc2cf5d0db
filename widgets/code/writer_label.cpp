#include "widgets/code/writer_label.h"

#include "widgets/common/qt_text.h"
#include "widgets/common/rich_text.h"

namespace camscope {
namespace {

using guest::Author;
using guest::LastWrite;

QString valueOf(const LastWrite& write) {
    QString after = write.after ? toQt(toText(*write.after)) : QString();
    if (!write.before)
        return after;
    if (write.before == write.after)
        return after + ' ' + rich::dimmed(WriterLabel::tr("(as it was before)"));
    return toQt(toText(*write.before)) + " → " + after;
}

QString htmlOf(const LastWrite& write) {
    const QString name = "<b>" + rich::escaped(write.field) + "</b>";
    const QString note = write.note.empty() ? QString() : ' ' + rich::dimmed(rich::escaped(write.note));
    if (!write.address)
        return name + note;
    QString when;
    if (const auto frame = write.frame)
        when =
            WriterLabel::tr(" on frame %1").arg(rich::link(QString::number(*frame), QString::number(*frame)));
    else if (write.author != Author::Nobody)
        when = WriterLabel::tr(" in the set-up, before the first frame");
    return name + ": " + valueOf(write) + ", " + rich::escaped(describeAuthor(write)) + when + '.' + note;
}

} // namespace

WriterLabel::WriterLabel(QWidget* parent) : QLabel(parent) {
    setAccessibleName(tr("Last writer"));
    setToolTip(tr("The last store to the chosen field, up to the cursor's frame"));
    setTextFormat(Qt::RichText);
    setWordWrap(true);
    connect(this, &QLabel::linkActivated, this,
            [this](const QString& link) { Q_EMIT frameChosen(link.toLongLong()); });
    setWrite(std::nullopt);
}

void WriterLabel::setWrite(const std::optional<guest::LastWrite>& write) {
    setText(write ? htmlOf(*write)
                  : rich::dimmed(
                        tr("Click a field in the Inspector to go to the instruction that last wrote it.")));
}

} // namespace camscope
