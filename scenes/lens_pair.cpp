#include "scenes/lens_pair.h"

#include <QMouseEvent>
#include <QPainter>

namespace camscope {
namespace {

constexpr int dividerReach = 7;

} // namespace

LensPair::LensPair(QWidget* parent)
    : QWidget(parent), m_first(new LensView(this)), m_second(new LensView(this)),
      m_divider(new QWidget(this)) {
    for (LensView* view : {m_first, m_second})
        view->setMinimumSize(1, 1);
    m_second->hide();
    m_divider->setObjectName("wipe");
    m_divider->setCursor(Qt::SplitHCursor);
    m_divider->installEventFilter(this);
    m_divider->hide();
}

void LensPair::setPictures(Picture left, std::optional<Picture> right) {
    const auto show = [](LensView& view, Picture& picture) {
        if (!picture.title.isEmpty())
            picture.notes.prepend(picture.title);
        view.setCaption(picture.notes);
        view.setScene(std::move(picture.scene));
    };
    show(*m_first, left);
    if (right)
        show(*m_second, *right);
    m_second->setVisible(right.has_value());
    arrange();
}

void LensPair::arrange() {
    const bool isPair = !m_second->isHidden();
    const bool wipes = isPair && m_mode == Mode::Wipe;
    QRect first = rect();
    QRect second = rect();
    if (isPair && !wipes) {
        // One goes over the other where that makes them larger.
        const QSize narrow(width() / 2 - 1, height());
        const QSize low(width(), height() / 2 - 1);
        const Lens& lens = m_first->scene().lens;
        const QSize half = letterbox(lens, narrow).width() >= letterbox(lens, low).width() ? narrow : low;
        first.setSize(half);
        second = {QPoint(width() - half.width(), height() - half.height()), half};
    }
    m_first->setGeometry(first);
    m_second->setGeometry(second);

    // The views' own windows cover all else, so the divider shows through a gap between them.
    const QRect picture = m_first->pictureRect();
    const int x = picture.left() + qRound(m_wipe * picture.width());
    const auto shareAt = [](int pixel, const QRect& within) {
        return std::clamp((pixel - within.left()) / static_cast<double>(within.width()), 0.0, 1.0);
    };
    m_first->setCrop(0, wipes ? shareAt(x - 1, picture) : 1);
    m_second->setCrop(wipes ? shareAt(x + 1, m_second->pictureRect()) : 0, 1);
    m_divider->setGeometry(x - dividerReach, 0, 2 * dividerReach, height());
    m_divider->setVisible(wipes);
}

bool LensPair::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Paint) {
        QPainter(m_divider).fillRect(dividerReach - 1, 0, 2, height(), Qt::white);
    } else if (event->type() == QEvent::MouseMove) {
        const QRect picture = m_first->pictureRect();
        const double x = m_divider->x() + static_cast<QMouseEvent*>(event)->position().x();
        m_wipe = std::clamp((x - picture.left()) / picture.width(), 0.02, 0.98);
        arrange();
    } else if (event->type() != QEvent::MouseButtonPress) {
        return QWidget::eventFilter(watched, event);
    }
    return true;
}

void LensPair::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

} // namespace camscope
