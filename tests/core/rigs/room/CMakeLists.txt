camscope_test(room_vectors)
