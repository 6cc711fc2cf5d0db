#pragma once

#include "scenes/render/glyph_atlas.h"
#include "scenes/shape_painter.h"

#include <QWidget>

namespace camscope {

class Surface;

/// What the two 3D views share: drawing a scene, and selecting by a click. Without OpenGL it says so.
class SceneView : public QWidget {
    Q_OBJECT

public:
    ~SceneView() override;

    const Scene& scene() const { return m_scene; }
    void setScene(Scene scene);

    /// Rows of text over the top left corner. A tab in a row starts a second column.
    void setCaption(QStringList rows);

    /// Where in this widget `point` is drawn; nothing if it is behind the viewer.
    std::optional<QPointF> positionOf(Point point) const;

    /// Shows only the part of the picture between these shares of its width.
    void setCrop(double left, double right);

    /// The part of this widget that holds the picture.
    virtual QRect pictureRect() const { return rect(); }

Q_SIGNALS:
    /// Empty for a click on nothing.
    void picked(std::optional<camscope::GroupId> owner);

    /// After each picked(). Empty unless the click was on a level and on nothing else.
    void levelPicked(const std::optional<camscope::LevelHit>& hit);

    /// A place on the eye's path was clicked.
    void frameChosen(camscope::FrameIndex frame);
    void menuRequested(QPoint globalPosition);

protected:
    explicit SceneView(QWidget* parent);

    void redraw();

    /// Called with each new scene, while scene() is still the last one.
    virtual void adopt(Scene& scene) = 0;
    virtual Projector projector() const = 0;
    virtual Cutaway cutaway() const { return {}; }

    /// Returns the labels, which stay clear of `caption`.
    virtual std::vector<PlacedLabel> paintScene(Canvas& canvas, const QRectF& caption) const = 0;

    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    const DrawList& compose();
    void click(QPointF pixel);

    Scene m_scene;
    QStringList m_caption;
    GlyphAtlas m_atlas;
    DrawList m_list;
    std::vector<PlacedLabel> m_labels;
    std::unique_ptr<Surface> m_surface; ///< Null without OpenGL. It draws from the members above.
    QPoint m_pressedAt;
    double m_cropLeft = 0;
    double m_cropRight = 1;
};

} // namespace camscope
