#include "app/document/source.h"

#include "core/model/run/driver.h"

namespace camscope {

Source::DriveStart Source::driveFrom(const Run& run, FrameIndex last) const {
    return [=] { return std::make_shared<Driver>(run, last); };
}

void Source::setData(SourceData data, Change change) {
    m_data = std::move(data);
    Q_EMIT recordingChanged(change);
}

} // namespace camscope
