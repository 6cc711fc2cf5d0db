#pragma once

#include "camscope/model/rig.h"
#include "widgets/common/edit_request.h"

#include <QWidget>

#include <set>

class QComboBox;
class QLineEdit;
class QTextBrowser;

namespace camscope {

struct Comparison;
class FieldModel;
class FieldTree;

/// Every field of the rig with its value at the cursor. All but derived state can be edited.
class Inspector : public QWidget {
    Q_OBJECT

public:
    /// The frames that a new edit covers.
    enum class Scope : std::uint8_t { ThisFrame, Range, FromHere, Everywhere };

    /// `actions` become buttons beside the filter.
    explicit Inspector(const QList<QAction*>& actions, QWidget* parent = nullptr);

    void setSnapshot(std::shared_ptr<const FrameSnapshot> snapshot, const EditList& edits,
                     const std::vector<GroupId>& groups);
    void setFrame(FrameIndex cursor) { m_cursor = cursor; }
    void setRange(std::optional<FrameRange> range);
    void setSelection(std::optional<GroupId> selection);
    /// `roles` has a word for A and one for B.
    void setComparison(std::shared_ptr<const Comparison> comparison, const QStringList& roles);
    void setSecondSnapshot(std::shared_ptr<const FrameSnapshot> second);

    /// Marks `fields`, and brings them into view.
    void setHighlightedFields(const std::vector<FieldId>& fields);

    /// Makes `field` the current one, and brings it into view.
    void showField(FieldId field);

    void setHex(bool hex);
    void setReadOnly(bool readOnly);
    void setScope(Scope scope);
    void focusFilter();

    /// The frames that an edit made now would cover.
    FrameRange scopeFrames() const;

    QSize sizeHint() const override { return {350, 600}; }

Q_SIGNALS:
    void editRequested(const camscope::EditRequest& request);
    void gestureCancelled(camscope::Gesture gesture);

    /// Take away the field's edits that touch `frames`.
    void revertRequested(camscope::FieldId field, camscope::FrameRange frames);
    void fieldChosen(const QString& name);
    void plotRequested(const QString& name);
    void refused(const QString& reason);
    void picked(std::optional<camscope::GroupId> group);

private:
    void connectTree();
    void requestEdit(FieldId field, Value value);
    void restoreExpansion();
    void showHelp();
    void showMenu(QPoint at);

    FieldModel* m_model;
    FieldTree* m_tree;
    QLineEdit* m_filter;
    QComboBox* m_scope;
    QTextBrowser* m_help;
    QString m_helpText;
    FrameIndex m_cursor = 0;
    std::optional<FrameRange> m_range;
    std::set<GroupId> m_expanded;
    Gesture m_gesture{};
    FrameRange m_gestureFrames; ///< Fixed when the gesture begins, since playback moves the cursor under it.
};

} // namespace camscope
