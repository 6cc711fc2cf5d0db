#include "app/document/source.h"

namespace camscope {

void Source::setData(SourceData data, Change change) {
    m_data = std::move(data);
    Q_EMIT recordingChanged(change);
}

} // namespace camscope
