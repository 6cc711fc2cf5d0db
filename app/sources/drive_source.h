#pragma once

#include "app/document/document.h"

namespace camscope {

/// A recording that is driven by hand: the frames of another source up to some frame, edits and all, and then
/// one for each call of advance(). It joins the document, as A, once it is flushed.
class DriveSource : public Source {
    Q_OBJECT

public:
    /// `driver` was made from the run of `origin`.
    static std::shared_ptr<DriveSource> addTo(Document& document, std::shared_ptr<Drivable> driver,
                                              const SourcePtr& origin);
    DriveSource(Document& document, std::shared_ptr<Drivable> driver, const SourcePtr& origin);

    bool isDriving() const { return m_driver != nullptr; }
    std::span<const ControlHelp> controls() const { return m_driver->controls(); }

    /// Drives a frame with `controls`, and shows it. A fault ends the drive.
    void advance(const Controls& controls);

    Source* origin() const override { return m_origin.lock().get(); }
    bool isIrreplaceable() const override { return true; }
    void setOpen(bool isOpen) override;
    void flush() override;

private:
    Document& m_document;
    std::shared_ptr<Drivable> m_driver;
    std::weak_ptr<Source> m_origin;
    FrameIndex m_lastKept; ///< Of the origin's frames.
};

} // namespace camscope
