#include "widgets/timeline/take_chooser.h"

#include "core/formats/take_choice.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QSpinBox>

namespace camscope {

TakeChooser::TakeChooser(QWidget* parent)
    : QWidget(parent), m_cameraTitle(theme::plainLabel(tr("Camera"), "dim")), m_camera(new QComboBox),
      m_takeTitle(theme::plainLabel(tr("Take"), "dim")), m_take(new QSpinBox) {
    m_camera->setObjectName("camera");
    m_camera->setToolTip(tr("This file has several cameras. Choose the one to show"));
    m_camera->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_camera->setMaximumWidth(140);
    m_camera->setFocusPolicy(Qt::TabFocus);
    m_take->setObjectName("take");
    m_take->setToolTip(tr(
        "A new take starts where the frames run backwards, as after a state load. Choose the one to show"));
    m_take->setKeyboardTracking(false);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 8, 0);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_cameraTitle, m_camera, m_takeTitle, m_take})
        row->addWidget(widget);
    hide();

    connect(m_camera, &QComboBox::activated, this, [this](int index) {
        // The same take of the other camera, unless that has fewer.
        const auto camera = static_cast<std::size_t>(index);
        Q_EMIT chosen(
            {camera, std::min<std::size_t>(m_take->value(), m_takes->cameras()[camera].takes.size()) - 1});
    });
    connect(m_take, &QSpinBox::valueChanged, this, [this](int number) {
        Q_EMIT chosen({static_cast<std::size_t>(std::max(0, m_camera->currentIndex())),
                       static_cast<std::size_t>(number - 1)});
    });
}

void TakeChooser::setRecording(const Recording& recording) {
    m_takes = recording.takes;
    QStringList names;
    for (const std::string& name : cameraNames(recording))
        names << toQt(name).simplified();
    // A list that is open stays so while the file grows.
    if (std::exchange(m_cameraNames, names) != names) {
        m_camera->clear();
        m_camera->addItems(names);
    }
    m_camera->setCurrentIndex(static_cast<int>(recording.take.camera));

    const auto count = static_cast<int>(takeCountOf(recording));
    const QSignalBlocker quiet(m_take);
    m_take->setRange(1, count);
    m_take->setSuffix(tr(" of %1").arg(count));
    m_take->setValue(static_cast<int>(recording.take.take) + 1);

    m_cameraTitle->setVisible(names.size() > 1);
    m_camera->setVisible(names.size() > 1);
    m_takeTitle->setVisible(count > 1);
    m_take->setVisible(count > 1);
    setVisible(names.size() > 1 || count > 1);
}

} // namespace camscope
