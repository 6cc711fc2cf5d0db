#include "core/live/pokes.h"

#include "camscope/model/rig.h"
#include "core/base/text.h"
#include "core/live/sampler.h"

#include <algorithm>
#include <cmath>

namespace camscope::live {
namespace {

using Outcome = PokeReport::Outcome;

constexpr const char* notAllowed = "writes are not allowed";

const Field* rigFieldOf(const Profile& profile, const ProfileField& field) {
    return profile.rig != nullptr && field.id ? &profile.rig->schema()[*field.id] : nullptr;
}

std::optional<std::string> objectionTo(const Profile& profile, const ProfileField& field, Value value) {
    if (field.readOnly || field.isPresence)
        return "the profile has it as read-only";
    if (value.type() != field.valueType || !guest::canHold(field, value))
        return "the game's number cannot hold that value";
    if (const Field* own = rigFieldOf(profile, field); own != nullptr && !own->accepts(value))
        return "the field does not take that value";
    return std::nullopt;
}

const ProfileField& requireField(const Profile& profile, std::string_view name) {
    const Field* own = profile.rig != nullptr ? profile.rig->schema().find(name) : nullptr;
    std::vector<std::string_view> names;
    for (const ProfileField& field : profile.fields) {
        if (field.name == (own != nullptr ? std::string_view(own->name) : name))
            return field;
        names.emplace_back(field.name);
    }
    throw Error("the profile has no field " + inQuotes(name) + "; the nearest is " +
                inQuotes(nearestName(name, names)));
}

/// With no rig a u32 field is shown as signed, but the user may type it unsigned.
Value parseBare(const ProfileField& field, std::string_view text) {
    if (field.type == StoredType::U32 && field.valueType == ValueType::Integer) {
        if (const auto bits =
                text.starts_with("0x") ? parseHex(text.substr(2)) : parseNumber<std::uint32_t>(text))
            return {field.valueType, *bits};
    }
    const auto value = parseValue(text, field.valueType);
    if (!value || !std::isfinite(value->number()))
        throw Error(inQuotes(text) + " is not a value of " + field.name);
    return *value;
}

} // namespace

Assignment parseAssignment(const Profile& profile, std::string_view text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos)
        throw Error("give NAME=VALUE");
    const ProfileField& field = requireField(profile, trimmed(text.substr(0, equals)));
    const std::string_view number = trimmed(text.substr(equals + 1));
    const Field* own = rigFieldOf(profile, field);
    const Value value = own != nullptr ? own->parse(number) : parseBare(field, number);
    if (const auto objection = objectionTo(profile, field, value))
        throw Error(*objection);
    return {field.name, value};
}

void Pokes::Poke::refuse(std::string reason) {
    isActive = false;
    framesUntilVerdict = 0;
    report.outcome = Outcome::Refused;
    report.refusal = std::move(reason);
}

void Pokes::allow(bool allowed) {
    const std::scoped_lock lock(m_mutex);
    m_isAllowed = allowed;
    if (allowed)
        return;
    for (Poke& poke : m_pokes) {
        if (poke.report.outcome == Outcome::Waiting) {
            poke.refuse(notAllowed);
            poke.serial = ++m_lastSerial;
        }
    }
    std::erase_if(m_pokes, [](const Poke& poke) { return poke.isActive; });
}

std::optional<std::string> Pokes::whyUnwritable(std::string_view field, Value value) const {
    const auto index = m_map.find(field);
    return index ? objectionTo(m_map.profile(), m_map.all()[*index], value)
                 : "the profile does not say where the game keeps it";
}

void Pokes::request(std::string_view field, Value value, PokeMode mode) {
    const auto index = m_map.find(field);
    const std::string name = index ? m_map.all()[*index].name : printable(field);
    const std::scoped_lock lock(m_mutex);
    Poke poke{++m_lastSerial, index.value_or(0), {name, value, mode}};
    if (const auto reason = m_isAllowed ? whyUnwritable(field, value) : notAllowed)
        poke.refuse(*reason);
    std::erase_if(m_pokes, [&](const Poke& other) { return other.report.field == name; });
    m_pokes.push_back(std::move(poke));
}

void Pokes::releaseHeld() {
    const std::scoped_lock lock(m_mutex);
    std::erase_if(m_pokes,
                  [](const Poke& poke) { return poke.isActive && poke.report.mode == PokeMode::Hold; });
}

void Pokes::describe(Status& status) const {
    const std::scoped_lock lock(m_mutex);
    status.writesAllowed = m_isAllowed;
    for (const Poke& poke : m_pokes) {
        status.pokes.push_back(poke.report);
        if (poke.isActive && poke.report.mode == PokeMode::Hold)
            status.held.push_back(poke.report.field);
    }
}

void Pokes::serve(Link& link, bool isNewFrame, const std::function<void(std::size_t, Value)>& written) {
    std::vector<Poke> due;
    {
        const std::scoped_lock lock(m_mutex);
        std::ranges::copy_if(m_pokes, std::back_inserter(due),
                             [](const Poke& poke) { return poke.isActive || poke.framesUntilVerdict > 0; });
    }
    for (Poke& poke : due) {
        const bool isJudged = isNewFrame && poke.framesUntilVerdict == 1;
        if (isNewFrame)
            poke.framesUntilVerdict = std::max(poke.framesUntilVerdict - 1, 0);
        if (isJudged) {
            poke.report.readBack = link.valueOf(poke.field);
            poke.report.outcome = poke.report.readBack == poke.stored ? Outcome::Kept : Outcome::Overwritten;
        }
        if (poke.isActive)
            write(poke, link, written);

        const std::scoped_lock lock(m_mutex);
        if (const auto same = std::ranges::find(m_pokes, poke.serial, &Poke::serial); same != m_pokes.end())
            *same = std::move(poke);
    }
}

void Pokes::write(Poke& poke, Link& link, const std::function<void(std::size_t, Value)>& written) {
    PokeReport& report = poke.report;
    const bool isFirst = report.outcome == Outcome::Waiting;
    const std::optional<Value> found = link.valueOf(poke.field);
    if (!link.isWritable())
        return;
    if (isFirst && found)
        link.recheck();
    if (const std::string& mismatch = link.recognition().mismatch; !mismatch.empty()) {
        poke.refuse("this is not the profile's game: " + mismatch);
        return;
    }
    if (!found || (!isFirst && found == poke.stored) || !isStillWanted(poke))
        return;
    if (found != report.value && !link.write(poke.field, report.value)) {
        poke.refuse("the emulator refused");
        return;
    }
    written(poke.field, report.value);

    const std::optional<Value> readBack = link.valueOf(poke.field);
    const bool hasTaken = readBack == report.value || (readBack && m_map.all()[poke.field].plus);
    poke.stored = hasTaken ? readBack : report.value;
    poke.isActive = report.mode == PokeMode::Hold;
    report.readBack = isFirst ? readBack : found;
    report.outcome = isFirst && hasTaken ? Outcome::Written : Outcome::Overwritten;
    // When polling, the next frame to end may have done its update before the write.
    const bool isHalted = isHalting(link.method().value_or(Method::Timed));
    poke.framesUntilVerdict = report.outcome != Outcome::Written ? 0 : isHalted ? 1 : 2;
}

bool Pokes::isStillWanted(const Poke& poke) const {
    const std::scoped_lock lock(m_mutex);
    return std::ranges::count(m_pokes, poke.serial, &Poke::serial) > 0;
}

} // namespace camscope::live
