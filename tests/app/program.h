#pragma once

#include <QJsonObject>
#include <QStringList>

namespace camscope::test {

struct Outcome {
    int status = -1; ///< -1 if it crashed.
    QString out;
    QString err;

    /// Empty unless all of `out` is one JSON object.
    QJsonObject json() const;
};

/// Runs the built program or another, with no display. `input` is piped to it.
Outcome runProgram(const QStringList& arguments, const QByteArray& input = {},
                   const QString& program = CAMSCOPE_PROGRAM);

} // namespace camscope::test
