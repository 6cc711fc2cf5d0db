#pragma once

#include "scenes/lens_view.h"

namespace camscope {

/// The lens view, and a second one for the camera that it is set beside: B, or itself unedited.
class LensPair : public QWidget {
    Q_OBJECT

public:
    enum class Mode : std::uint8_t { Own, Other, SideBySide, Wipe };

    /// What one lens shows.
    struct Picture {
        Scene scene;
        QString title; ///< Shown wherever it could be taken for the other.
        QStringList notes{};
    };

    explicit LensPair(QWidget* parent = nullptr);

    /// The first is always shown, and is the one on the left.
    LensView& first() { return *m_first; }
    LensView& second() { return *m_second; }

    Mode mode() const { return m_mode; }

    /// It takes effect with the next pictures.
    void setMode(Mode mode) { m_mode = mode; }

    /// With no `right`, `left` fills the view.
    void setPictures(Picture left, std::optional<Picture> right);

    QSize minimumSizeHint() const override { return {200, 140}; }

    bool eventFilter(QObject* watched, QEvent* event) override;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void arrange();

    LensView* m_first;
    LensView* m_second;
    QWidget* m_divider;
    Mode m_mode = Mode::Own;
    double m_wipe = 0.5; ///< The share of the picture that is the first's.
};

} // namespace camscope
