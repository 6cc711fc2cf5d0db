#pragma once

#include "camscope/model/rig.h"
#include "core/model/edit/edit_scope.h"
#include "widgets/common/edit_request.h"

#include <QWidget>

#include <set>

class QComboBox;
class QLineEdit;
class QTextBrowser;
class QToolButton;

namespace camscope {

struct Comparison;
class FieldModel;
class FieldTree;
class PinnedFields;

/// Every field of the rig with its value at the cursor. All but derived state can be edited.
class Inspector : public QWidget {
    Q_OBJECT

public:
    using Scope = EditScope::Kind;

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

    /// Back to all fields.
    void clearFilters();

    /// For an edit that is made now.
    EditScope scope() const;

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

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void makeSubsetMenu();
    void connectTree();
    void beginGesture();
    bool isFiltering() const;
    void requestEdit(FieldId field, Value value);
    void restoreExpansion();
    void showHelp();
    void showMenu(QPoint at);

    FieldModel* m_model;
    FieldTree* m_tree;
    PinnedFields* m_pinned;
    QLineEdit* m_filter;
    QToolButton* m_subset;
    QComboBox* m_scope;
    QTextBrowser* m_help;
    QString m_helpText;
    FrameIndex m_cursor = 0;
    std::optional<FrameRange> m_range;
    std::set<GroupId> m_expanded;
    Gesture m_gesture{};
    EditScope m_gestureScope; ///< Fixed when the gesture begins, since playback moves the cursor under it.
};

} // namespace camscope
