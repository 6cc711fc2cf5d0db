#include "tests/app/document/desk.h"

#include <random>

using namespace camscope;
using namespace camscope::test;

namespace {

/// Works a document at random, and keeps its own account of what must be there.
class RandomUser {
public:
    RandomUser(const Folder& folder, unsigned seed)
        : m_folder(folder),
          m_random(seed), m_files{folder.write("match.csv", inputsText("match", 12)),
                                  folder.write("boss.csv", inputsText("boss", 9)),
                                  folder.write("run.csv",
                                               traceText(recordRun(parseTrace(inputsText("match", 10)), {}))),
                                  folder.write("log.csv", cameraLogText(11))},
          m_desk(anyFile()), m_history{m_desk.everything()} {}

    void act() {
        const std::size_t choice = below(20);
        if (choice < 13)
            change(choice);
        else if (choice < 17)
            undoOrRedo(choice < 16);
        else if (choice < 19)
            save();
        else
            openAnother();
    }

    /// Whenever the window would not ask, all that it has must be in some file.
    void verifyNothingWouldBeLostUnasked() const {
        if (m_desk.document.isModified())
            return;
        if (const QString& path = m_desk.document.file().path; !path.isEmpty()) {
            QCOMPARE(Desk(path.toStdString()).everything(), m_desk.everything());
            return;
        }
        const QString sources = m_desk.sources().join('\n');
        QVERIFY2(!sources.contains('[') && !sources.contains("(driven) ") &&
                     m_desk.contents().bookmarks.empty(),
                 qPrintable(m_desk.everything()));
    }

private:
    std::size_t below(std::size_t count) { return m_random() % count; }
    const std::string& anyFile() { return m_files[below(m_files.size())]; }

    TrackId anyTrack(bool mayBeVariant) {
        const std::vector<TrackId> ids = m_desk.contents().trackIds();
        TrackId id = ids[below(ids.size())];
        if (const auto count = m_desk.contents().tuningOf(id.source).variants.size();
            mayBeVariant && !id.observed && count > 1)
            id.variant = below(count);
        return id;
    }

    /// Each change may alter only what it is about.
    void change(std::size_t choice) {
        Document& document = m_desk.document;
        QStringList kept = m_desk.sources();
        const std::size_t bookmarks = m_desk.contents().bookmarks.size();
        const int steps = document.undoStack().index();
        const std::string_view rig = document.run().camera().info().name;
        const bool canAdd = kept.size() < 6;
        if (choice < 4 && document.takesEdits()) {
            const Tuning* edited = &document.tuning();
            kept.removeAt(std::ranges::find(m_desk.contents().sources, edited,
                                            [](const auto& entry) { return &entry.tuning; }) -
                          m_desk.contents().sources.begin());
            tune(choice, rig == "match" ? "stage.fov" : "transfer.z");
        } else if (choice == 4) {
            m_desk.bookmark(static_cast<FrameIndex>(20 * bookmarks), "note");
        } else if (choice == 5 && canAdd) {
            m_desk.compareWith(anyFile());
        } else if (choice == 6 && canAdd && canSimulate(document.recording())) {
            document.view().setCursor(static_cast<FrameIndex>(below(9)));
            m_desk.drive(static_cast<int>(below(5)));
        } else if (choice == 7 && canAdd && rig == "match" && !m_desk.contents().a.source->reruns()) {
            QVERIFY(m_desk.emulate());
        } else if (choice == 8) {
            document.change("Tolerance",
                            [&](Contents& all) { all.comparison.tolerance = std::to_string(below(9)); });
        } else if (choice == 9) {
            // A guest takes over the edits of inputs that are closed.
            const std::size_t place = below(kept.size());
            document.close(m_desk.source(place));
            kept.removeAt(static_cast<qsizetype>(place));
        } else {
            const TrackId a = anyTrack(false);
            document.chooseTracks(a, anyTrack(true));
        }
        for (const QString& source : kept)
            QVERIFY2(m_desk.sources().filter(source).size() >= kept.count(source), qPrintable(source));
        QVERIFY(m_desk.contents().bookmarks.size() >= bookmarks);
        if (document.undoStack().index() > steps) {
            m_history.resize(steps + 1);
            m_history << m_desk.everything();
        }
        QCOMPARE(m_desk.everything(), m_history[document.undoStack().index()]);
    }

    void tune(std::size_t choice, const std::string& field) {
        if (choice > 0) {
            const std::string frames = std::to_string(below(9)) + "..:";
            m_desk.edit(frames + field + '=' + std::to_string(20 + below(20)));
            return;
        }
        m_desk.document.changeTuning("Variant", [&](Tuning& tuning) {
            if (tuning.variants.size() > 2)
                tuning.variants.erase(tuning.variants.begin());
            else
                tuning.variants.push_back({"V" + std::to_string(m_random())});
            tuning.chosen = tuning.variants.size() - 1;
        });
    }

    void undoOrRedo(bool isUndo) {
        QUndoStack& steps = m_desk.document.undoStack();
        steps.setIndex(steps.index() + (isUndo ? -1 : 2));
        QCOMPARE(m_desk.everything(), m_history[steps.index()]);
    }

    void save() {
        QVERIFY(m_desk.save(m_folder.path("work.camscope")));
        QCOMPARE(Desk(m_folder.path("work.camscope")).everything(), m_desk.everything());
    }

    void openAnother() {
        const bool hasSession = std::filesystem::exists(m_folder.path("work.camscope"));
        m_desk.open(hasSession && below(2) == 0 ? m_folder.path("work.camscope") : anyFile());
        QVERIFY(!m_desk.document.isModified());
        m_history = {m_desk.everything()};
    }

    const Folder& m_folder;
    std::mt19937 m_random;
    std::vector<std::string> m_files;
    Desk m_desk;
    QStringList m_history; ///< What must be there at each place in the undo stack.
};

} // namespace

class RandomWorkTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void nothingIsLostUnasked_data() {
        QTest::addColumn<unsigned>("seed");
        for (unsigned seed = 1; seed <= 12; ++seed)
            QTest::addRow("seed %u", seed) << seed;
    }

    void nothingIsLostUnasked() {
        QFETCH(const unsigned, seed);
        const Folder folder;
        RandomUser user(folder, seed);
        for (int step = 0; step < 120 && !QTest::currentTestFailed(); ++step) {
            user.act();
            QCoreApplication::processEvents();
            user.verifyNothingWouldBeLostUnasked();
        }
    }
};

QTEST_GUILESS_MAIN(RandomWorkTest)
#include "random_work_test.moc"
