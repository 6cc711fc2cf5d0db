#include "scenes/render/opengl.h"

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>

namespace camscope {
namespace {

std::optional<QSurfaceFormat> probe() {
    QSurfaceFormat format;
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setVersion(3, 2);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setDepthBufferSize(24);
    // Both views swap on the main thread, so waiting for the display would halve the frame rate.
    format.setSwapInterval(0);

    QOpenGLContext context;
    context.setFormat(format);
    if (!context.create() || context.format().version() < format.version())
        return std::nullopt;
    QOffscreenSurface surface;
    surface.setFormat(context.format());
    surface.create();
    if (!context.makeCurrent(&surface))
        return std::nullopt;

    // Multisampling makes a software renderer several times slower.
    const QByteArray renderer(reinterpret_cast<const char*>(context.functions()->glGetString(GL_RENDERER)));
    if (!renderer.contains("llvmpipe") && !renderer.contains("softpipe"))
        format.setSamples(4);

    // Qt3D makes its own context from the default format. Its RHI back end is not used.
    QSurfaceFormat::setDefaultFormat(format);
    qputenv("QT3D_RENDERER", "opengl");
    return format;
}

} // namespace

const std::optional<QSurfaceFormat>& sceneFormat() {
    static const std::optional<QSurfaceFormat> format = probe();
    return format;
}

} // namespace camscope
