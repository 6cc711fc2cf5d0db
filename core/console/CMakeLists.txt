camscope_layer(console)
