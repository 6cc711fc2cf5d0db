#include "core/emulator/sha1.h"

#include "camscope/base/error.h"
#include "core/base/text.h"

#include <array>
#include <mbedtls/md.h>

namespace camscope::guest {

std::string sha1Of(std::string_view bytes) {
    std::array<std::uint8_t, 20> digest{};
    if (mbedtls_md(mbedtls_md_info_from_type(MBEDTLS_MD_SHA1),
                   reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data()) != 0)
        throw Error("its SHA-1 cannot be checked, as Mbed TLS was built without it");
    return toHex(digest);
}

} // namespace camscope::guest
