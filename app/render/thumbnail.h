#pragma once

#include "core/formats/demo.h"

#include <QImage>

namespace camscope {

/// A small picture of `demo`, at the frame that its suggestion is about. It has twice the pixels of `size`.
QImage thumbnailOf(const DemoInfo& demo, QSize size);

} // namespace camscope
