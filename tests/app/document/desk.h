#pragma once

#include "app/document/session_store.h"
#include "app/sources/drive_source.h"
#include "app/sources/emulated_source.h"
#include "app/sources/opening.h"
#include "camscope/model/simulate.h"
#include "core/model/run/driver.h"

#include "tests/support/support.h"

#include <QSettings>
#include <QTemporaryDir>

namespace camscope::test {

/// A folder of files, which also takes the settings and the autosaves.
class Folder {
public:
    Folder() {
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, m_folder.path());
        qputenv("XDG_STATE_HOME", m_folder.path().toLocal8Bit());
    }

    std::string path(const char* name) const { return m_folder.filePath(name).toStdString(); }

    std::string write(const char* name, const std::string& text) const {
        writeFile(path(name), text);
        return path(name);
    }

private:
    QTemporaryDir m_folder;
};

/// The text of a trace that has only default inputs.
inline std::string inputsText(const char* rig, int frames) {
    std::string text = std::string("# rig: ") + rig + "\nframe\n";
    for (int frame = 0; frame < frames; ++frame)
        text += std::to_string(frame) + '\n';
    return text;
}

/// The text of a log that names no rig.
inline std::string cameraLogText(int frames) {
    std::string text = "frame,eye.x,eye.y,eye.z,look_at.x,look_at.y,look_at.z\n";
    for (int frame = 0; frame < frames; ++frame)
        text += std::to_string(frame) + ",1,2,3,0,0,0\n";
    return text;
}

/// A document and its store, with no widget, worked as the controllers work them.
struct Desk {
    static constexpr int patience = 60'000;

    Document document;
    SessionStore store{document};

    explicit Desk(const std::string& location) { open(location); }

    const Contents& contents() const { return document.contents(); }
    Source* source(std::size_t place) const { return contents().sources.at(place).source.get(); }
    SourcePtr sourceOfA() const { return contents().entryOf(contents().a.source).source; }

    void open(const std::string& location) { LoadedFiles({location}).openIn(document); }
    void compareWith(const std::string& location) { compareWithFile(document, FileReading::of(location)); }
    void show(std::size_t place) { document.chooseTracks({source(place)}, std::nullopt); }
    void edit(std::string_view text) {
        document.addEdits({parseEdits(document.recording(), {text}), "Edit"});
    }

    void bookmark(FrameIndex frame, const std::string& note) {
        document.change("Bookmark", [&](Contents& changed) { changed.bookmarks.push_back({frame, note}); });
    }

    void drive(int frames) {
        const auto driven = DriveSource::addTo(
            document, std::make_shared<Driver>(document.run(), document.view().cursor()), sourceOfA());
        for (int frame = 0; frame < frames; ++frame)
            driven->advance({{1, 0}, {}, {}, {}});
        document.flush();
    }

    /// Runs the demo guest of `match` on A.
    [[nodiscard]] bool emulate() {
        const auto guest =
            EmulatedSource::addTo(document, openProfile("profile:guest-match"), {}, sourceOfA());
        return QTest::qWaitFor([&] { return contents().has(guest.get()); }, patience);
    }

    [[nodiscard]] bool save(const std::string& path) {
        bool isDone = false;
        store.saveTo(qt(path), [&] { isDone = true; });
        return QTest::qWaitFor([&] { return isDone; }, patience);
    }

    /// Once the guests and the analysis have caught up.
    QString verdict() {
        const bool isSettled = QTest::qWaitFor(
            [&] { return document.jobs().newestTitled() == nullptr && document.analysis().isCurrent(); },
            patience);
        return isSettled ? document.analysis().result().verdict() : "not settled";
    }

    /// A source's name, length and variants, as in "a.csv 20 [Main: 5..:stage.fov=40]".
    static QString describe(const SourceEntry& entry) {
        const Recording& recording = *entry.source->recording();
        QString text = QString("%1 %2").arg(qt(recording.source.name)).arg(recording.frameCount);
        if (entry.tuning == Tuning())
            return text;
        for (const Variant& variant : entry.tuning.variants) {
            text += " [" + qt(variant.name) + (&variant == &entry.tuning.current() ? ":" : " (other):");
            for (const ListedEdit& listed : variant.edits)
                text += ' ' + qt(toText(recording.schema(), listed.edit));
            text += ']';
        }
        return text;
    }

    QStringList sources() const {
        QStringList texts;
        for (const SourceEntry& entry : contents().sources)
            texts << describe(entry);
        return texts;
    }

    /// All that a session file must keep, in words that do not go through its code.
    QString everything() const {
        const auto nameOf = [&](TrackId track) {
            std::size_t place = 0;
            while (source(place) != track.source)
                ++place;
            return QString("%1/%2/%3")
                .arg(place)
                .arg(track.source->track(track.observed).isObserved ? "observed" : "rig")
                .arg(track.variant ? QString::number(*track.variant) : "");
        };
        const Contents& all = contents();
        QStringList lines = sources();
        lines << "A " + nameOf(all.a) << "B " + (all.b ? nameOf(*all.b) : "none")
              << "within " + qt(all.comparison.tolerance);
        for (const Bookmark& mark : all.bookmarks)
            lines << QString("%1: %2").arg(mark.frame).arg(qt(mark.note));
        for (const SourceEntry& entry : all.sources) {
            // A guest's frames follow the edits in their own time.
            if (const Recording& recording = *entry.source->recording();
                recording.source.provenance != Provenance::Emulated)
                lines << QString::number(qHash(qt(traceText(recording))));
        }
        return lines.join('\n');
    }
};

} // namespace camscope::test
