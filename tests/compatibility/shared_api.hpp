// What release 0.1 gives every owner and every indexed view, beside the methods that are listed.
#include <type_traits>
#include <utility>

template <class T>
void use(const T &)
{
}

struct stream_wrapper {
    operator api_stream() const;
};

template <class Owner, class Container>
void check_owner()
{
    static_assert(!std::is_copy_constructible<Owner>::value, "an owner only moves");
    static_assert(std::is_nothrow_move_constructible<Owner>::value, "a move cannot fail");
    static_assert(std::is_nothrow_move_assignable<Owner>::value, "a move cannot fail");
    Owner a, b;
    a.swap(b);
    std::swap(a, b);
    a = {};
    use<Container *>(a.handle());
    use<const Container *>(static_cast<const Owner &>(a).handle());
    a.destroy(0);
    a.destroy(NULL);
    a.destroy(nullptr);
    a.destroy(stream_wrapper());
}

template <class View, class ConstView, class T>
void check_indexing()
{
    const View v = View();
    const ConstView c = v;
    const T x = c[0];
    v[0] = x;
    v[1] = v[0];
    v[1] = c[0];
    auto copied = v[0];
    auto &&bound = v[1];
    use<T>(copied);
    use<T>(bound);
}

template <class View>
void check_fields(View v)
{
    v[0].mass *= 2;
    v[0].history[1] = v[1].history[3];
    use<float *>(&v[0].mass);
}

void check_idioms(api::vector &whole, api::soa_vector &split, api::number_map &map)
{
    check_fields(whole.view());
    check_fields(split.view());
    use<api_item *>(&whole.view()[0]);
    use<const api_item *>(&whole.cview()[0]);
    whole.assign({api_item(), api_item(), api_item()});
    map.insert({api_int3(), api_int3(), api_int3()}, {1.0F, 2.0F, 3.0F});
    // The 0 is a place, then a stream.
    api::vector zero_place(3, 0);
    zero_place.resize(4, 0);
}
