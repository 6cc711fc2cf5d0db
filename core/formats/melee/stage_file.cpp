#include "core/formats/melee/stage_file.h"

#include "camscope/base/error.h"
#include "core/rigs/match/rig.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace camscope::melee {
namespace {

using Offset = HsdFile::Offset;
using ParameterType = StageParameter::Type;

constexpr std::array<StageParameter, 8> parameterTable{{
    {"stage.fov", 0x08, ParameterType::Short, &match::Stage::fov},
    {"stage.min_depth", 0x0C, ParameterType::Integer, &match::Stage::minDepth},
    {"stage.max_depth", 0x10, ParameterType::Integer, &match::Stage::maxDepth},
    {"stage.pan_degrees", 0x14, ParameterType::Integer, &match::Stage::panDegrees},
    {"stage.pitch_gain", 0x18, ParameterType::Float, &match::Stage::pitchGain},
    {"stage.yaw_gain", 0x1C, ParameterType::Float, &match::Stage::yawGain},
    {"stage.track_ratio", 0x20, ParameterType::Float, &match::Stage::trackRatio},
    {"stage.track_smooth", 0x28, ParameterType::Float, &match::Stage::trackSmooth},
}};

/// Of the lists that a stage has, and of what is in them. The game's stages have a few hundred at most.
constexpr std::size_t maxStageItems = 200'000;

match::Rect shifted(const match::Rect& rect, match::Vec2 by) {
    return {rect.left + by.x, rect.right + by.x, rect.top + by.y, rect.bottom + by.y};
}

class StageReader {
public:
    StageReader(const HsdFile& file, StageKind kind) : m_file(file), m_data(file.data()), m_kind(kind) {}

    StageFile read(std::span<const CollisionLink> programLinks) && {
        readParameters(requireRoot("grGroundParam"));
        const Offset head = requireRoot("map_head");
        readPoints(listAt(head, 12));
        placeZones();
        if (const auto collision = m_file.findRoot("coll_data"))
            readCollision(*collision, readLinks(listAt(head + 8, 0x34), programLinks));
        if (const auto own = m_file.findRoot("yakumono_param"); own && m_kind == StageKind::Stadium)
            m_stage.screenFrames = m_data.u32(*own + 0x28);
        return std::move(m_stage);
    }

private:
    using Links = std::map<int, const Joint*>; ///< By group.

    Offset requireRoot(std::string_view name) const {
        if (const auto root = m_file.findRoot(name))
            return *root;
        throw Error(fmt::format("it is not a stage's file: it has no {}", name));
    }

    /// Lists may share their items, so a small file could otherwise ask for endless work.
    void count(std::size_t items, Offset at) {
        if (m_items += items; m_items > maxStageItems)
            throw Error(
                fmt::format("offset 0x{:X}: the stage is past the limit of {} joints, points and lines", at,
                            maxStageItems));
    }

    HsdFile::Array listAt(Offset field, std::uint32_t stride) {
        const HsdFile::Array list = m_file.array(field, stride);
        count(list.count, field);
        return list;
    }

    /// Null if the model whose pointer is at `field` has no such joint.
    const Joint* findJoint(Offset field, int number) {
        const auto root = m_file.pointer(field);
        if (!root)
            return nullptr;
        const auto [tree, isNew] = m_trees.try_emplace(*root);
        if (isNew) {
            tree->second = readJoints(m_file, *root, m_stage.scale);
            count(tree->second.size(), *root);
        }
        return number >= 0 && number < std::ssize(tree->second) ? &tree->second[number] : nullptr;
    }

    static Point requireNear(Point point, Offset at) {
        constexpr double farthest = 1e6;
        if (std::isnan(point.x + point.y) || std::max(std::abs(point.x), std::abs(point.y)) > farthest)
            throw Error(fmt::format("offset 0x{:X}: a point lies past the limit of {} units", at, farthest));
        return point;
    }

    void readParameters(Offset at) {
        m_stage.parameters = at;
        m_stage.scale = m_file.number(at);
        m_stage.frontScale = m_file.number(at + 0x24);
        m_stage.hasFixedCamera = m_data.u32(at + 0x4C) != 0;
        for (const StageParameter& parameter : parameterTable) {
            const Offset field = at + parameter.offset;
            float& value = m_stage.camera.*parameter.member;
            if (parameter.type == ParameterType::Float)
                value = m_file.number(field);
            else
                value = static_cast<float>(parameter.type == ParameterType::Short ? m_data.s16(field)
                                                                                  : m_data.s32(field));
            within("offset " + offsetText(field),
                   [&] { match::rig().schema().require(parameter.name).require(Value::ofFloat(value)); });
        }
    }

    void readPoints(HsdFile::Array sets) {
        std::multimap<Offset, int> uses;
        for (std::uint32_t set = 0; set < sets.count; ++set) {
            const HsdFile::Array pairs = listAt(sets[set] + 4, 4);
            for (std::uint32_t i = 0; i < pairs.count; ++i) {
                const int type = m_data.s16(pairs[i] + 2);
                const bool isWanted = type >= static_cast<int>(PointType::Centre) &&
                                      type <= static_cast<int>(PointType::BlastB);
                if (const Joint* joint = findJoint(sets[set], m_data.s16(pairs[i]))) {
                    uses.emplace(joint->offset, type);
                    if (isWanted)
                        m_stage.points.emplace(static_cast<PointType>(type), StagePoint{*joint});
                } else if (isWanted) {
                    throw Error(fmt::format("offset 0x{:X}: point {} names joint {}, which its model lacks",
                                            pairs[i], type, m_data.s16(pairs[i])));
                }
            }
        }
        for (auto& [type, point] : m_stage.points) {
            for (auto [use, end] = uses.equal_range(point.joint.offset); use != end; ++use)
                point.isShared = point.isShared || use->second != static_cast<int>(type);
        }
    }

    std::optional<match::Vec2> pointOf(PointType type) const {
        const auto found = m_stage.points.find(type);
        if (found == m_stage.points.end())
            return std::nullopt;
        const Point at = requireNear(found->second.joint.world.origin, found->second.joint.offset);
        return match::Vec2{static_cast<float>(at.x), static_cast<float>(at.y)};
    }

    std::optional<match::Rect> rectBetween(PointType first, PointType second) const {
        const auto a = pointOf(first);
        const auto b = pointOf(second);
        if (!a || !b)
            return std::nullopt;
        return match::Rect{std::min(a->x, b->x), std::max(a->x, b->x), std::max(a->y, b->y),
                           std::min(a->y, b->y)};
    }

    void placeZones() {
        const StandIns standIns = standInsOf(m_kind);
        const auto ownCentre = pointOf(PointType::Centre);
        const auto bounds = ownCentre ? rectBetween(PointType::BoundsA, PointType::BoundsB) : std::nullopt;
        const match::Vec2 centre = ownCentre && bounds ? *ownCentre : match::Vec2{0, standIns.centreY};
        // The game keeps each edge less the centre and adds that back, which may round.
        const auto place = [&](const std::optional<match::Rect>& own, const match::Rect& standIn) {
            return shifted(own ? shifted(*own, {-centre.x, -centre.y}) : standIn, centre);
        };
        m_stage.hasOwnBounds = bounds.has_value();
        m_stage.camera.offset = centre;
        m_stage.camera.bounds = place(bounds, standIns.bounds);
        m_stage.blastZone = place(rectBetween(PointType::BlastA, PointType::BlastB), standIns.blastZone);
    }

    /// A link to a joint that is not there is passed over: some are to models in other files.
    Links readLinks(HsdFile::Array models, std::span<const CollisionLink> programLinks) {
        Links links;
        const auto add = [&](const CollisionLink& link) {
            const auto model = static_cast<std::uint32_t>(link.model);
            if (const Joint* joint = model < models.count ? findJoint(models[model], link.joint) : nullptr)
                links.emplace(link.group, joint);
        };
        for (std::uint32_t model = 0; model < models.count; ++model) {
            const HsdFile::Array own = listAt(models[model] + 0x20, 6);
            for (std::uint32_t i = 0; i < own.count; ++i)
                add({m_data.s16(own[i]), static_cast<int>(model), m_data.s16(own[i] + 4)});
        }
        std::ranges::for_each(programLinks, add);
        return links;
    }

    /// The group that each line is in, or -1.
    std::vector<int> readGroups(HsdFile::Array groups) {
        constexpr Offset rangeBytes = 4;
        std::vector<int> groupOfLine(m_stage.lineCount, -1);
        for (std::uint32_t group = 0; group < groups.count; ++group) {
            for (Offset at = groups[group]; at < groups[group] + 5 * rangeBytes; at += rangeBytes) {
                const int first = m_data.s16(at);
                const int size = m_data.s16(at + 2);
                if (size <= 0)
                    continue;
                if (first < 0 || first + size > std::ssize(groupOfLine))
                    throw Error(fmt::format("offset 0x{:X}: a group names lines that the stage lacks", at));
                count(size, at);
                std::fill_n(groupOfLine.begin() + first, size, static_cast<int>(group));
            }
        }
        return groupOfLine;
    }

    void readCollision(Offset at, const Links& links) {
        const HsdFile::Array vertices = listAt(at, 8);
        const HsdFile::Array lines = listAt(at + 0x08, 16);
        const HsdFile::Array groups = listAt(at + 0x24, 0x28);
        m_stage.vertexCount = vertices.count;
        m_stage.lineCount = lines.count;
        m_stage.groupCount = groups.count;
        const std::vector<int> groupOfLine = readGroups(groups);
        const Affine unlinked = Affine::scaling({m_stage.scale, m_stage.scale, m_stage.scale});
        for (std::uint32_t i = 0; i < lines.count; ++i) {
            const auto link = links.find(groupOfLine[i]);
            const Joint* joint = link == links.end() ? nullptr : link->second;
            const auto end = [&](Offset field) {
                const std::uint32_t vertex = m_data.u16(field);
                if (vertex >= vertices.count)
                    throw Error(fmt::format("offset 0x{:X}: a line ends at vertex {}, but there are only {}",
                                            field, vertex, vertices.count));
                const Point own{m_file.number(vertices[vertex]), m_file.number(vertices[vertex] + 4), 0};
                const Point placed = (joint != nullptr ? joint->world : unlinked)(own);
                return requireNear({placed.x, placed.y, 0}, vertices[vertex]);
            };
            if (joint != nullptr && joint->isHidden)
                continue;
            const unsigned flags = m_data.u8(lines[i] + 0x0E);
            m_stage.lines.push_back({static_cast<int>(i), groupOfLine[i], end(lines[i]), end(lines[i] + 2),
                                     m_data.u16(lines[i] + 0x0C), (flags & 1U) != 0, (flags & 2U) != 0,
                                     joint != nullptr});
        }
    }

    const HsdFile& m_file;
    const ByteView& m_data;
    StageKind m_kind;
    StageFile m_stage;
    std::map<Offset, std::vector<Joint>> m_trees;
    std::size_t m_items = 0;
};

} // namespace

std::span<const StageParameter> stageParameters() {
    return parameterTable;
}

bool isStageFile(const HsdFile& file) {
    return file.findRoot("grGroundParam").has_value();
}

StageFile readStageFile(const HsdFile& file, StageKind kind, std::span<const CollisionLink> programLinks) {
    return StageReader(file, kind).read(programLinks);
}

} // namespace camscope::melee
