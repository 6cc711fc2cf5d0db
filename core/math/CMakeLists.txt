camscope_layer(math)
