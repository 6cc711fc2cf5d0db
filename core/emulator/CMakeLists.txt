camscope_layer(emulator)
target_link_libraries(camscope_emulator PUBLIC camscope::analysis PRIVATE camscope::resources fmt::fmt MbedCrypto::MbedCrypto)
