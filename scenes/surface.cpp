#include "scenes/surface.h"

#include "scenes/glyph_atlas.h"

#include <QGuiApplication>
#include <QPainter>
#include <QPlatformSurfaceEvent>
#include <QUrl>
#include <Qt3DCore/QAspectEngine>
#include <Qt3DCore/QAttribute>
#include <Qt3DCore/QBuffer>
#include <Qt3DCore/QEntity>
#include <Qt3DCore/QGeometry>
#include <Qt3DRender/QBlendEquation>
#include <Qt3DRender/QBlendEquationArguments>
#include <Qt3DRender/QClearBuffers>
#include <Qt3DRender/QCullFace>
#include <Qt3DRender/QDepthTest>
#include <Qt3DRender/QEffect>
#include <Qt3DRender/QGeometryRenderer>
#include <Qt3DRender/QGraphicsApiFilter>
#include <Qt3DRender/QLayer>
#include <Qt3DRender/QLayerFilter>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QNoDepthMask>
#include <Qt3DRender/QPaintedTextureImage>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QRenderAspect>
#include <Qt3DRender/QRenderPass>
#include <Qt3DRender/QRenderSettings>
#include <Qt3DRender/QRenderSurfaceSelector>
#include <Qt3DRender/QShaderProgram>
#include <Qt3DRender/QTechnique>
#include <Qt3DRender/QTexture>
#include <Qt3DRender/QViewport>

namespace camscope {
namespace {

using namespace Qt3DCore;
using namespace Qt3DRender;

/// In the order of BatchRecipe's enums.
constexpr std::array shaderNames{"flat", "line", "glyph"};
constexpr std::array depthFunctions{QDepthTest::Less, QDepthTest::LessOrEqual, QDepthTest::Greater,
                                    QDepthTest::Always};

class AtlasImage : public QPaintedTextureImage {
public:
    void show(const QImage& image) {
        m_image = image;
        setSize(image.size());
        update();
    }

protected:
    void paint(QPainter* painter) override {
        painter->setCompositionMode(QPainter::CompositionMode_Source);
        painter->drawImage(0, 0, m_image);
    }

private:
    QImage m_image;
};

QRenderPass* makePass(const BatchRecipe& recipe) {
    auto* program = new QShaderProgram;
    program->setVertexShaderCode(QShaderProgram::loadSource(QUrl("qrc:/shaders/batch.vert")));
    program->setFragmentShaderCode(QShaderProgram::loadSource(
        QUrl(QString("qrc:/shaders/%1.frag").arg(shaderNames.at(static_cast<std::size_t>(recipe.shader))))));
    auto* pass = new QRenderPass;
    pass->setShaderProgram(program);

    auto* cull = new QCullFace;
    cull->setMode(QCullFace::NoCulling);
    pass->addRenderState(cull);
    auto* depth = new QDepthTest;
    depth->setDepthFunction(depthFunctions.at(static_cast<std::size_t>(recipe.depthTest)));
    pass->addRenderState(depth);
    if (recipe.isOpaque)
        return pass;

    // The window's own alpha is left at 1, or a compositor would show the desktop through it.
    auto* blend = new QBlendEquationArguments;
    blend->setSourceRgb(QBlendEquationArguments::SourceAlpha);
    blend->setDestinationRgb(QBlendEquationArguments::OneMinusSourceAlpha);
    blend->setSourceAlpha(QBlendEquationArguments::Zero);
    blend->setDestinationAlpha(QBlendEquationArguments::One);
    pass->addRenderState(blend);
    pass->addRenderState(new QBlendEquation);
    pass->addRenderState(new QNoDepthMask);
    return pass;
}

QMaterial* makeMaterial(const BatchRecipe& recipe, QAbstractTexture* atlas) {
    auto* technique = new QTechnique;
    technique->graphicsApiFilter()->setApi(QGraphicsApiFilter::OpenGL);
    technique->graphicsApiFilter()->setProfile(QGraphicsApiFilter::CoreProfile);
    technique->graphicsApiFilter()->setMajorVersion(3);
    technique->graphicsApiFilter()->setMinorVersion(2);
    technique->addRenderPass(makePass(recipe));
    auto* effect = new QEffect;
    effect->addTechnique(technique);
    auto* material = new QMaterial;
    material->setEffect(effect);
    material->addParameter(new QParameter("atlas", atlas));
    return material;
}

/// One entity whose buffer is refilled for each frame.
class BatchMesh {
public:
    BatchMesh(QEntity* root, QMaterial* material, QLayer* layer) {
        auto* geometry = new QGeometry;
        const auto add = [&](const char* name, QAttribute::VertexBaseType type, std::size_t offset) {
            geometry->addAttribute(
                new QAttribute(m_buffer, name, type, 4, 0, static_cast<uint>(offset), sizeof(Vertex)));
        };
        add("clipPosition", QAttribute::Float, offsetof(Vertex, clip));
        add("vertexDetail", QAttribute::Float, offsetof(Vertex, detail));
        add("vertexColour", QAttribute::UnsignedByte, offsetof(Vertex, colour));
        m_buffer->setUsage(Qt3DCore::QBuffer::StreamDraw);
        m_renderer->setGeometry(geometry);
        // Qt3D needs a bounding volume even though it culls and picks nothing here. A single point makes that
        // cheap.
        auto* origin = new Qt3DCore::QBuffer;
        origin->setData(QByteArray(3 * sizeof(float), 0));
        auto* bounds = new QAttribute(origin, "bounds", QAttribute::Float, 3, 1);
        geometry->addAttribute(bounds);
        geometry->setBoundingVolumePositionAttribute(bounds);

        auto* entity = new QEntity(root);
        entity->addComponent(m_renderer);
        entity->addComponent(material);
        entity->addComponent(layer);
    }

    void show(const std::vector<Vertex>& vertices) {
        // Qt3D takes a count of 0 to mean "work it out", so an empty batch is a triangle with no area.
        static const std::vector<Vertex> nothing(3);
        const std::vector<Vertex>& shown = vertices.empty() ? nothing : vertices;
        m_buffer->setData(QByteArray(reinterpret_cast<const char*>(shown.data()),
                                     static_cast<qsizetype>(shown.size() * sizeof(Vertex))));
        m_renderer->setVertexCount(static_cast<int>(shown.size()));
    }

private:
    Qt3DCore::QBuffer* m_buffer = new Qt3DCore::QBuffer;
    QGeometryRenderer* m_renderer = new QGeometryRenderer;
};

} // namespace

struct Surface::Engine {
    explicit Engine(QWindow* window) {
        const QEntityPtr root(new QEntity);
        auto* texture = new QTexture2D(root.data());
        texture->addTextureImage(atlas);

        selector->setSurface(window);
        for (const BatchRecipe& recipe : batchRecipes) {
            auto* layer = new QLayer(root.data());
            auto* branch = new QLayerFilter(viewport);
            branch->addLayer(layer);
            if (meshes.empty()) {
                auto* clear = new QClearBuffers(branch);
                clear->setBuffers(QClearBuffers::ColorDepthBuffer);
                clear->setClearColor(QColor(backgroundColour));
            }
            meshes.emplace_back(root.data(), makeMaterial(recipe, texture), layer);
        }
        auto* settings = new QRenderSettings;
        settings->setActiveFrameGraph(selector);
        settings->setRenderPolicy(QRenderSettings::Always);
        root->addComponent(settings);

        aspects.setRunMode(QAspectEngine::Manual);
        aspects.registerAspect(new QRenderAspect);
        aspects.setRootEntity(root);
    }

    QAspectEngine aspects;
    QRenderSurfaceSelector* selector = new QRenderSurfaceSelector;
    QViewport* viewport = new QViewport(selector);
    AtlasImage* atlas = new AtlasImage;
    std::vector<BatchMesh> meshes;
};

Surface::Surface(const QSurfaceFormat& format, const GlyphAtlas& atlas,
                 std::function<const Batches&()> compose)
    : m_atlas(atlas), m_compose(std::move(compose)) {
    setSurfaceType(OpenGLSurface);
    setFormat(format);
    setFlags(flags() | Qt::WindowTransparentForInput | Qt::WindowDoesNotAcceptFocus);
    // Qt 6.4 ignores the first of those on Wayland, where a mask is the region that takes input.
    if (QGuiApplication::platformName().startsWith("wayland"))
        setMask(QRegion(-1, -1, 1, 1));
}

Surface::~Surface() = default;

bool Surface::event(QEvent* event) {
    if (event->type() == QEvent::UpdateRequest || event->type() == QEvent::Expose) {
        draw();
    } else if (event->type() == QEvent::PlatformSurface &&
               static_cast<QPlatformSurfaceEvent*>(event)->surfaceEventType() ==
                   QPlatformSurfaceEvent::SurfaceAboutToBeDestroyed) {
        m_engine.reset();
    }
    return QWindow::event(event);
}

void Surface::draw() {
    if (!isExposed())
        return;
    if (!m_engine) {
        m_engine = std::make_unique<Engine>(this);
        m_atlasRevision = -1;
    }
    m_engine->selector->setSurfacePixelRatio(static_cast<float>(devicePixelRatio()));
    m_engine->viewport->setNormalizedRect(m_viewport);
    const Batches& batches = m_compose();
    for (std::size_t i = 0; i < batchCount; ++i)
        m_engine->meshes[i].show(batches[i]);

    // Qt3D takes a frame each to load new shaders and new textures before it draws with them.
    if (m_atlasRevision != m_atlas.revision()) {
        m_atlasRevision = m_atlas.revision();
        m_engine->atlas->show(m_atlas.image());
        m_engine->aspects.processFrame();
        m_engine->aspects.processFrame();
    }
    m_engine->aspects.processFrame();
}

} // namespace camscope
