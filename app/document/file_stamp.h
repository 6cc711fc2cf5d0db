#pragma once

#include <QDateTime>
#include <QFileInfo>

namespace camscope {

/// How a file looked at some time. Two that differ mean that it has been written in between.
struct FileStamp {
    qint64 modifiedMs = 0;
    qint64 size = -1;

    /// Empty for anything but a regular file.
    static FileStamp of(const QString& path) {
        const QFileInfo file(path);
        return file.isFile() ? FileStamp{file.lastModified().toMSecsSinceEpoch(), file.size()} : FileStamp{};
    }

    bool exists() const { return size >= 0; }

    friend bool operator==(const FileStamp&, const FileStamp&) = default;
};

/// The file that a document is saved in, and how it looked when the document last read or wrote it.
struct SessionFile {
    QString path{};
    FileStamp stamp{};
};

} // namespace camscope
