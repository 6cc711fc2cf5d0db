#include "app/sources/drive_source.h"

#include "widgets/common/qt_text.h"

#include <fmt/format.h>

namespace camscope {

std::shared_ptr<DriveSource> DriveSource::addTo(Document& document, std::shared_ptr<Drivable> driver,
                                                const SourcePtr& origin) {
    const FrameSnapshot start = driver->snapshot();
    auto drive = std::make_shared<DriveSource>(document, std::move(driver), origin);
    document.add(
        {drive, tr("Drive"), [raw = drive.get()](Contents& contents) { contents.a = {raw}; }, maxFrameCount});
    document.showDriven(*drive, start);
    return drive;
}

DriveSource::DriveSource(Document& document, std::shared_ptr<Drivable> driver, const SourcePtr& origin)
    : m_document(document), m_driver(std::move(driver)), m_origin(origin),
      m_lastKept(m_driver->snapshot().frame) {}

void DriveSource::advance(const Controls& controls) {
    if (!m_driver)
        return;
    if (const auto fault = m_driver->advance(controls, m_document.view().selection())) {
        flush();
        Q_EMIT problemReported(
            tr("Driving ended at %1. The frames before it are kept.").arg(toQt(fault->message)));
        return;
    }
    m_document.showDriven(*this, m_driver->snapshot());
}

void DriveSource::setOpen(bool isOpen) {
    if (!isOpen)
        m_driver.reset();
}

void DriveSource::flush() {
    if (!m_driver)
        return;
    const auto driven = std::make_shared<Recording>(std::move(*m_driver).finish());
    m_driver.reset();
    // What the origin says of its inputs holds only for the frames that were kept.
    std::erase_if(driven->source.properties, [](const Property& each) { return each.label == "Inputs"; });
    driven->source.properties.push_back(
        {"Inputs", fmt::format("Driven by hand after frame {}", driven->numberOf(m_lastKept))});
    setData(
        {driven, {canSimulate(*driven) ? CameraTrack::simulated(driven) : CameraTrack::observed(driven)}});
}

} // namespace camscope
