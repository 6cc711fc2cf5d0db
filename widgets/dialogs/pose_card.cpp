#include "widgets/dialogs/pose_card.h"

#include "core/model/scene/geometry.h"

#include <QPainter>
#include <QTimer>

namespace camscope {
namespace {

constexpr QColor skyColour(0x4A, 0x76, 0xA8);
constexpr QColor groundColour(0x2E, 0x38, 0x33);
constexpr QColor tileColour(0x7C, 0x8F, 0x84);
constexpr QColor subjectColour(0x1F, 0xBD, 0x90);

double degreesOf(double sine) {
    return std::asin(std::clamp(sine, -1.0, 1.0)) * degreesPerRadian;
}

} // namespace

PoseCard::PoseCard(const QString& title, QWidget* parent) : QAbstractButton(parent) {
    setText(title);
    setCheckable(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, qOverload<>(&QWidget::update));
    timer->start(40);
    m_clock.start();
}

/// With x to the right, y up and z toward the viewer.
Point PoseCard::upright(Point vector) const {
    return {dot(vector, m_axes.right), dot(vector, m_axes.up), dot(vector, m_axes.back)};
}

void PoseCard::play(PoseColumns poses, Timebase timebase, FrameIndex frameCount) {
    constexpr FrameIndex sampleCount = 400;
    m_axes = axesOf(poses.layout().orientation());
    m_timebase = std::move(timebase);
    m_frameCount = frameCount;
    m_path.clear();
    std::vector<Pose> samples;
    double lowest = HUGE_VAL;
    for (FrameIndex row = 0; row < frameCount; row += frameCount / sampleCount + 1) {
        const Pose pose = poses.at(row);
        if (!isFinite(pose.eye) || !isFinite(pose.up))
            continue;
        samples.push_back(pose);
        m_path << QPointF(upright(pose.eye).x, upright(pose.eye).z);
        lowest = std::min(lowest, upright(pose.eye).y);
    }
    const QSizeF extent = m_path.boundingRect().size();
    m_tile = std::max(
        {extent.width() / 12, extent.height() / 12, 0.5 / metresPerUnitOf(poses.layout()).value_or(1)});
    m_ground = lowest - 2 * m_tile;
    m_poses = std::move(poses);
    setEnabled(!samples.empty());
    setAccessibleDescription(samples.empty() ? tr("Has no reading of this rotation") : describe(samples));
}

QString PoseCard::describe(const std::vector<Pose>& samples) const {
    double tilt = 0;
    double pitch = 0;
    double upness = 0;
    double aim = 0;
    for (const Pose& pose : samples) {
        tilt += std::abs(degreesOf(upright(cross(pose.forward, pose.up)).y));
        pitch += degreesOf(upright(pose.forward).y);
        upness += upright(pose.up).y;
        aim += dot(pose.subject - pose.eye, pose.forward) > 0.8 * lengthOf(pose.subject - pose.eye) ? 1 : 0;
    }
    const auto count = static_cast<double>(samples.size());
    const QString roll = upness < 0     ? tr("Upside down")
                         : tilt < count ? tr("Level")
                                        : tr("Tilted %1°").arg(tilt / count, 0, 'f', 0);
    if (2 * aim > count)
        return tr("%1, faces the subject").arg(roll);
    return (pitch < 0 ? tr("%1, looks %2° down") : tr("%1, looks %2° up"))
        .arg(roll)
        .arg(std::abs(pitch) / count, 0, 'f', 0);
}

void PoseCard::paintView(QPainter& painter, const QRectF& area, const Pose& pose) const {
    const Point eye = upright(pose.eye);
    const Point forward = upright(pose.forward);
    const Point up = upright(pose.up);
    const Point right = cross(forward, up);
    const double focal = area.height() * 0.8;
    const auto inView = [&](Point place) {
        return Point{dot(place - eye, right), dot(place - eye, up), dot(place - eye, forward)};
    };
    const auto onScreen = [&](Point seen) {
        return area.center() + QPointF(seen.x, -seen.y) * (focal / seen.z);
    };

    // The ground is where the ray through a pixel points down, which is one side of a line.
    const QPointF down(-right.y, up.y);
    const double slope = std::max(std::hypot(down.x(), down.y()), 1e-3);
    const QPointF toGround = down == QPointF() ? QPointF(0, 1) : down / slope;
    const QPointF along(toGround.y(), -toGround.x());
    const double reach = area.width() * 2;
    const QPointF horizon =
        area.center() + toGround * std::clamp(forward.y * focal / slope, -reach / 2, reach / 2);
    painter.fillRect(area, skyColour);
    painter.setPen(Qt::NoPen);
    painter.setBrush(groundColour);
    painter.drawPolygon(
        QPolygonF({horizon - along * reach, horizon + along * reach, horizon + (along + toGround) * reach,
                   horizon + (toGround - along) * reach}));

    painter.setPen(tileColour);
    const double nearest = m_tile / 20;
    const auto drawLine = [&](Point from, Point to) {
        if (from.z < to.z)
            std::swap(from, to);
        if (to.z < nearest && from.z > nearest)
            to = to + (from - to) * ((nearest - to.z) / (from.z - to.z));
        if (from.z > nearest)
            painter.drawLine(onScreen(from), onScreen(to));
    };
    constexpr int tiles = 14;
    const Point centre{std::round(eye.x / m_tile) * m_tile, m_ground, std::round(eye.z / m_tile) * m_tile};
    for (int i = -tiles; i <= tiles; ++i) {
        const auto corner = [&](int x, int z) { return inView(centre + Point{x * m_tile, 0, z * m_tile}); };
        drawLine(corner(i, -tiles), corner(i, tiles));
        drawLine(corner(-tiles, i), corner(tiles, i));
    }
    if (const Point subject = inView(upright(pose.subject)); subject.z > nearest) {
        painter.setPen(Qt::white);
        painter.setBrush(subjectColour);
        painter.drawEllipse(onScreen(subject), 5, 5);
    }
}

void PoseCard::paintMap(QPainter& painter, const QRectF& area, const Pose& pose) const {
    const QRectF bounds = m_path.boundingRect();
    const double scale = 0.6 * area.width() / std::max({bounds.width(), bounds.height(), 1e-9});
    QTransform toMap;
    toMap.translate(area.center().x(), area.center().y())
        .scale(scale, scale)
        .translate(-bounds.center().x(), -bounds.center().y());
    painter.fillRect(area, QColor(0, 0, 0, 170));
    painter.setPen(Qt::lightGray);
    painter.drawPolyline(toMap.map(m_path));

    const QPointF eye = toMap.map(QPointF(upright(pose.eye).x, upright(pose.eye).z));
    const QPointF ahead = QPointF(upright(pose.forward).x, upright(pose.forward).z) * (area.width() / 4);
    const QPointF aside(ahead.y() / 2, -ahead.x() / 2);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(255, 255, 255, 200));
    painter.drawPolygon(QPolygonF({eye, eye + ahead + aside, eye + ahead - aside}));
    painter.drawEllipse(eye, 2, 2);
}

void PoseCard::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF card = QRectF(rect()).adjusted(1.5, 1.5, -1.5, -1.5);
    painter.setPen(isChecked() ? QPen(palette().link(), 3)
                               : QPen(hasFocus() ? palette().text() : palette().mid(), 1));
    painter.setBrush(palette().base());
    painter.drawRoundedRect(card, 5, 5);

    const int line = fontMetrics().height();
    const QRectF view = card.adjusted(6, 6, -6, -2 * line - 12);
    const QRectF words(view.left(), view.bottom() + 5, view.width(), 2 * line + 2);
    painter.setPen(palette().placeholderText().color());
    painter.drawText(words, Qt::AlignBottom, accessibleDescription());
    QFont bold = font();
    bold.setBold(true);
    painter.setFont(bold);
    painter.setPen(palette().text().color());
    painter.drawText(words, Qt::AlignTop, text());
    if (!m_poses || !isEnabled())
        return;

    // A very short log is slowed down, or it would only flicker.
    const double length = m_timebase.secondsAt(m_frameCount);
    const double share = std::fmod(static_cast<double>(m_clock.elapsed()) / 1000 / std::max(length, 1.5), 1);
    const Pose pose = m_poses->at(std::min(m_timebase.frameAt(share * length), m_frameCount - 1));
    if (!(lengthOf(pose.eye) < 1e15) || !isFinite(pose.up))
        return;
    painter.setClipRect(view);
    paintView(painter, view, pose);
    const double side = view.height() * 0.45;
    paintMap(painter, {view.right() - side, view.bottom() - side, side, side}, pose);
}

} // namespace camscope
