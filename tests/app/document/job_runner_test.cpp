#include "app/document/job_runner.h"

#include "tests/support/support.h"

#include <QSignalSpy>

#include <latch>

using namespace camscope;

class JobRunnerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void onlyTheNewestJobOfASlotIsHeard() {
        QStringList heard;
        std::latch done(3);
        JobRunner runner;
        const auto saying = [&](const char* word) {
            return [&, word](const Job& job) {
                job.post([&, word] { heard << QString("half of ") + word; });
                done.count_down();
                return [&, word] { heard << word; };
            };
        };
        JobSlot slot(runner);
        slot.start({}, saying("old"));
        JobSlot(runner).start({}, saying("orphan"));
        slot.start({}, saying("new"));
        done.wait();
        QTRY_VERIFY(!slot.isBusy());
        QCOMPARE(heard, (QStringList{"half of new", "new"}));
    }

    void aTitledJobShowsItsProgressUntilItIsCancelled() {
        JobRunner runner;
        JobSlot slot(runner);
        const QSignalSpy failures(&runner, &JobRunner::failed);
        slot.start("Waiting", [](const Job& job) -> Continuation {
            for (;; std::this_thread::yield())
                job.progress(0.5);
        });
        QCOMPARE(runner.newestTitled(), &slot);
        QTRY_COMPARE(slot.share(), 0.5);
        slot.cancelForUser();
        QCOMPARE(runner.newestTitled(), nullptr);

        slot.start({}, [](const Job&) -> Continuation { throw Error("it broke"); });
        QTRY_COMPARE(failures.count(), 1);
        QCOMPARE(failures[0][0].toString(), "it broke");
    }
};

QTEST_GUILESS_MAIN(JobRunnerTest)
#include "job_runner_test.moc"
