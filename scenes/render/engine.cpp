#include "scenes/render/engine.h"

#include "core/model/level/level.h"
#include "scenes/render/glyph_atlas.h"

#include <QOffscreenSurface>
#include <QPainter>
#include <QUrl>
#include <QWindow>
#include <Qt3DCore/QAspectEngine>
#include <Qt3DCore/QAttribute>
#include <Qt3DCore/QBuffer>
#include <Qt3DCore/QEntity>
#include <Qt3DCore/QGeometry>
#include <Qt3DCore/QTransform>
#include <Qt3DRender/QBlendEquation>
#include <Qt3DRender/QBlendEquationArguments>
#include <Qt3DRender/QCamera>
#include <Qt3DRender/QCameraSelector>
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
#include <Qt3DRender/QNoDraw>
#include <Qt3DRender/QPaintedTextureImage>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QRenderAspect>
#include <Qt3DRender/QRenderCapture>
#include <Qt3DRender/QRenderPass>
#include <Qt3DRender/QRenderSettings>
#include <Qt3DRender/QRenderSurfaceSelector>
#include <Qt3DRender/QRenderTarget>
#include <Qt3DRender/QRenderTargetOutput>
#include <Qt3DRender/QRenderTargetSelector>
#include <Qt3DRender/QShaderProgram>
#include <Qt3DRender/QSortPolicy>
#include <Qt3DRender/QTechnique>
#include <Qt3DRender/QTexture>
#include <Qt3DRender/QViewport>
#include <Qt3DRender/qsubtreeenabler.h> // Qt 6.7 has no header of the class's own name.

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

QRenderPass* makePass(const QString& vertexShader, const QString& fragmentShader, const BatchRecipe& recipe) {
    auto* program = new QShaderProgram;
    program->setVertexShaderCode(QShaderProgram::loadSource(QUrl("qrc:/shaders/" + vertexShader + ".vert")));
    program->setFragmentShaderCode(
        QShaderProgram::loadSource(QUrl("qrc:/shaders/" + fragmentShader + ".frag")));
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

QMaterial* makeMaterial(QRenderPass* pass) {
    auto* technique = new QTechnique;
    technique->graphicsApiFilter()->setApi(QGraphicsApiFilter::OpenGL);
    technique->graphicsApiFilter()->setProfile(QGraphicsApiFilter::CoreProfile);
    technique->graphicsApiFilter()->setMajorVersion(3);
    technique->graphicsApiFilter()->setMinorVersion(2);
    technique->addRenderPass(pass);
    auto* effect = new QEffect;
    effect->addTechnique(technique);
    auto* material = new QMaterial;
    material->setEffect(effect);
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

/// The layers of the levels' two passes: for what is kept, and for what is cut away.
using LevelLayers = std::array<QLayer*, 2>;

/// A level's vertices and indices, uploaded once, with an entity for each chunk and pass.
class LevelMesh {
public:
    LevelMesh(QEntity* root, const LevelDraw& draw, const LevelLayers& layers) : m_level(draw.level) {
        m_entity->addComponent(m_transform);
        const auto upload = [&](auto items) {
            auto* buffer = new Qt3DCore::QBuffer(m_entity);
            buffer->setData(QByteArray(reinterpret_cast<const char*>(items.data()),
                                       static_cast<qsizetype>(items.size_bytes())));
            return buffer;
        };
        auto* positions = new QAttribute(
            upload(m_level->vertices()), QAttribute::defaultPositionAttributeName(), QAttribute::Float, 3,
            static_cast<uint>(m_level->vertices().size()), 0, sizeof(Vec3f), m_entity);
        Qt3DCore::QBuffer* triangles = upload(m_level->triangles());
        const std::array materials{makeLevelMaterial(true), makeLevelMaterial(false)};
        for (const Level::Chunk& chunk : m_level->chunks()) {
            auto* indices = new QAttribute(triangles, QAttribute::UnsignedInt, 1, 3 * chunk.count,
                                           static_cast<uint>(chunk.first * sizeof(Level::Corners)));
            indices->setAttributeType(QAttribute::IndexAttribute);
            auto* geometry = new QGeometry(m_entity);
            geometry->addAttribute(positions);
            geometry->addAttribute(indices);
            for (std::size_t pass = 0; pass < layers.size(); ++pass) {
                auto* renderer = new QGeometryRenderer;
                renderer->setGeometry(geometry);
                QEntity* entity = m_chunks.at(pass).emplace_back(new QEntity(m_entity));
                entity->addComponent(renderer);
                entity->addComponent(materials.at(pass));
                entity->addComponent(layers.at(pass));
            }
        }
        // Qt3D's back end misses parameters that are added to a live scene piecemeal, so this joins it whole.
        show(draw);
        m_entity->setParent(root);
    }

    const LevelPtr& level() const { return m_level; }

    /// Takes it out of the scene, which would otherwise own it to the end.
    void remove() const { delete m_entity; }

    void show(const LevelDraw& draw) {
        const QColor background(backgroundColour);
        for (const auto& [name, value] : std::initializer_list<std::pair<const char*, QVariant>>{
                 {"toView", draw.toView},
                 {"toClip", draw.toClip},
                 {"viewer", draw.viewer},
                 {"light", draw.light},
                 {"colour", draw.colour},
                 {"background", QVector3D(background.redF(), background.greenF(), background.blueF())},
                 {"up", draw.up},
                 {"focus", draw.focus},
                 {"firstTarget", draw.targets[0]},
                 {"secondTarget", draw.targets[1]},
                 {"radius", draw.radius}})
            uniform(name).setValue(value);
        // Only for Qt3D's sorting by depth.
        m_transform->setMatrix(draw.toView);
        enableOnly(m_chunks[0], draw.chunks);
        enableOnly(m_chunks[1], draw.ghostChunks);
    }

private:
    QMaterial* makeLevelMaterial(bool isOpaque) {
        QMaterial* material = makeMaterial(makePass("level", "level", {.isOpaque = isOpaque}));
        material->setParent(m_entity);
        material->addParameter(new QParameter("opacity", isOpaque ? 1.0F : LevelDraw::ghostOpacity));
        return m_materials.emplace_back(material);
    }

    QParameter& uniform(const char* name) {
        QParameter*& parameter = m_uniforms[name];
        if (parameter == nullptr) {
            parameter = new QParameter(name, QVariant(), m_entity);
            for (QMaterial* material : m_materials)
                material->addParameter(parameter);
        }
        return *parameter;
    }

    static void enableOnly(const std::vector<QEntity*>& entities, const std::vector<std::uint32_t>& wanted) {
        std::vector<bool> isWanted(entities.size());
        for (const std::uint32_t index : wanted)
            isWanted[index] = true;
        for (std::size_t i = 0; i < entities.size(); ++i)
            entities[i]->setEnabled(isWanted[i]);
    }

    LevelPtr m_level;
    QEntity* m_entity = new QEntity;
    Qt3DCore::QTransform* m_transform = new Qt3DCore::QTransform;
    std::vector<QMaterial*> m_materials;
    std::map<std::string_view, QParameter*> m_uniforms;
    std::array<std::vector<QEntity*>, 2> m_chunks;
};

} // namespace

struct Engine::Graph {
    Graph(QObject* surface, bool isOffscreen) {
        auto* texture = new QTexture2D(root);
        texture->addTextureImage(atlas);

        selector->setSurface(surface);
        // Chunks are placed in view space, where this stands at zero and looks along z.
        auto* viewer = new QCamera(root);
        viewer->setViewCenter({0, 0, 1});
        for (const BatchRecipe& recipe : batchRecipes) {
            if (meshes.size() < levelLayers.size())
                levelLayers.at(meshes.size()) = addLevelBranch(viewer, recipe.isOpaque);
            QMaterial* material = makeMaterial(
                makePass("batch", shaderNames.at(static_cast<std::size_t>(recipe.shader)), recipe));
            material->addParameter(new QParameter("atlas", texture));
            meshes.emplace_back(root, material, addBranch(viewport));
        }
        if (isOffscreen)
            addTarget();
        auto* settings = new QRenderSettings;
        settings->setActiveFrameGraph(selector);
        settings->setRenderPolicy(QRenderSettings::Always);
        root->addComponent(settings);

        aspects.setRunMode(QAspectEngine::Manual);
        aspects.registerAspect(new QRenderAspect);
        aspects.setRootEntity(QEntityPtr(root));
    }

    /// Moves all drawing into textures, and adds a last branch that reads it back.
    void addTarget() {
        auto* target = new QRenderTarget;
        const int samples = QSurfaceFormat::defaultFormat().samples();
        for (const auto& [point, format] :
             {std::pair(QRenderTargetOutput::Color0, QAbstractTexture::RGBA8_UNorm),
              {QRenderTargetOutput::Depth, QAbstractTexture::D24}}) {
            QAbstractTexture* texture = targets.emplace_back(
                samples > 1 ? static_cast<QAbstractTexture*>(new QTexture2DMultisample) : new QTexture2D);
            texture->setFormat(format);
            texture->setSamples(std::max(samples, 1));
            auto* output = new QRenderTargetOutput;
            output->setAttachmentPoint(point);
            output->setTexture(texture);
            target->addOutput(output);
        }
        drawing = new QSubtreeEnabler(selector);
        auto* chooser = new QRenderTargetSelector(drawing);
        chooser->setTarget(target);
        viewport->setParent(chooser);
        reader = new QRenderCapture(chooser);
        new QNoDraw(reader);
        new QNoDraw(selector); // A frame needs a branch even while the rest is off.
    }

    /// Returns the layer of what the branch draws.
    QLayer* addBranch(QFrameGraphNode* parent) const {
        auto* layer = new QLayer(root);
        (new QLayerFilter(parent))->addLayer(layer);
        return layer;
    }

    /// The first of these also clears the picture.
    QLayer* addLevelBranch(QCamera* viewer, bool isOpaque) const {
        auto* camera = new QCameraSelector(viewport);
        camera->setCamera(viewer);
        auto* order = new QSortPolicy(camera);
        order->setSortTypes(QList{isOpaque ? QSortPolicy::FrontToBack : QSortPolicy::BackToFront});
        if (!isOpaque)
            return addBranch(order);
        auto* clear = new QClearBuffers(order);
        clear->setBuffers(QClearBuffers::ColorDepthBuffer);
        clear->setClearColor(QColor(backgroundColour));
        return addBranch(clear);
    }

    /// Returns whether any level is new.
    bool showLevels(const std::vector<LevelDraw>& draws) {
        std::erase_if(levels, [&](const LevelMesh& mesh) {
            const bool isGone = std::ranges::count(draws, mesh.level(), &LevelDraw::level) == 0;
            if (isGone)
                mesh.remove();
            return isGone;
        });
        const std::size_t kept = levels.size();
        for (const LevelDraw& draw : draws) {
            if (const auto found = std::ranges::find(levels, draw.level, &LevelMesh::level);
                found != levels.end())
                found->show(draw);
            else
                levels.emplace_back(root, draw, levelLayers);
        }
        return levels.size() > kept;
    }

    QAspectEngine aspects;
    QEntity* root = new QEntity; ///< The aspects own it.
    LevelLayers levelLayers{};
    std::vector<LevelMesh> levels;
    QRenderSurfaceSelector* selector = new QRenderSurfaceSelector;
    QViewport* viewport = new QViewport(selector);
    AtlasImage* atlas = new AtlasImage;
    std::vector<BatchMesh> meshes;

    /// These are only for drawing off the screen.
    std::vector<QAbstractTexture*> targets;
    QSubtreeEnabler* drawing = nullptr;
    QRenderCapture* reader = nullptr;
};

Engine::Engine(QWindow& window, const GlyphAtlas& atlas)
    : m_graph(std::make_unique<Graph>(&window, false)), m_atlas(atlas) {}

Engine::Engine(QOffscreenSurface& surface, const GlyphAtlas& atlas)
    : m_graph(std::make_unique<Graph>(&surface, true)), m_atlas(atlas) {}

Engine::~Engine() = default;

void Engine::load(const DrawList& list, const QRectF& viewport) {
    m_graph->viewport->setNormalizedRect(viewport);
    for (std::size_t i = 0; i < batchCount; ++i)
        m_graph->meshes[i].show(list.batches[i]);

    // Qt3D takes a frame each to load new shaders and new textures before it draws with them.
    if (m_graph->showLevels(list.levels) || m_atlasRevision != m_atlas.revision()) {
        m_atlasRevision = m_atlas.revision();
        m_graph->atlas->show(m_atlas.image());
        m_graph->aspects.processFrame();
        m_graph->aspects.processFrame();
    }
}

void Engine::draw(const DrawList& list, const QRectF& viewport, double pixelRatio) {
    m_graph->selector->setSurfacePixelRatio(static_cast<float>(pixelRatio));
    load(list, viewport);
    m_graph->aspects.processFrame();
}

QImage Engine::capture(const DrawList& list, const QRectF& viewport, QSize size) {
    m_graph->selector->setExternalRenderTargetSize(size);
    for (QAbstractTexture* target : m_graph->targets)
        target->setSize(size.width(), size.height());
    m_graph->drawing->setEnabled(true);
    load(list, viewport);
    const std::unique_ptr<QRenderCaptureReply> reply(m_graph->reader->requestCapture());
    m_graph->aspects.processFrame();
    // The picture is handed over in the next frame, which need draw nothing.
    m_graph->drawing->setEnabled(false);
    m_graph->aspects.processFrame();
    return reply->image();
}

} // namespace camscope
