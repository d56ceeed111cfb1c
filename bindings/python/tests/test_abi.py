"""The package's view of gnomon.h, held against the header by a C compiler."""
import ctypes
import importlib.metadata
import re
import subprocess
from pathlib import Path

import pytest

from gnomon import _abi

HEADER = (Path(__file__).parents[3] / "include/gnomon/gnomon.h").read_text()
C_TYPES = {
    ctypes.c_bool: "bool",
    ctypes.c_double: "double",
    ctypes.c_float: "float",
    ctypes.c_uint32: "uint32_t",
    ctypes.c_uint64: "uint64_t",
}


def claims_of_field(struct, name, kind):
    member, field = f"(({struct.__name__} *)0)->{name}", getattr(struct, name)
    yield f"offsetof({struct.__name__}, {name}) == {field.offset}"
    yield f"sizeof {member} == {field.size}"
    while issubclass(kind, ctypes.Array):
        member, kind = member + "[0]", kind._type_
    if kind in C_TYPES:
        yield f"_Generic({member}, {C_TYPES[kind]}: 1, default: 0)"
    else:
        yield f"_Generic({member}, float: 0, double: 0, default: 1)"


def claims():
    for struct in _abi.Desc.__subclasses__():
        yield f"sizeof({struct.__name__}) >= {ctypes.sizeof(struct)}"
        for name, kind in struct._fields_:
            yield from claims_of_field(struct, name, kind)
    for enum, names in _abi.ENUMS.items():
        yield from (f"GN_{enum}_{name} == {value}".upper() for value, name in enumerate(names))
    yield f"GN_IS_WARNING({_abi.FIRST_WARNING}) && !GN_IS_WARNING({_abi.FIRST_WARNING - 1})"


def complaints(header):
    source = header + "".join(f'_Static_assert({claim}, "{claim}");\n' for claim in claims())
    command = ["cc", "-std=c11", "-fsyntax-only", "-xc", "-"]
    result = subprocess.run(command, input=source, text=True, capture_output=True)
    return result.stderr if result.returncode else ""


def test_structs_and_enums_agree_with_the_header():
    assert complaints(HEADER) == ""


def test_a_struct_may_grow_at_its_end():
    grown, count = re.subn(r"\n(} gn_\w+_desc;)", r"\n bool flag_; double number_;\n\1", HEADER)
    assert count and complaints(grown) == ""


@pytest.mark.parametrize(
    "old, new, field",
    [
        ("double cone_degrees;", "double new_one, cone_degrees;", "cone_degrees"),
        ("float transparency;", "uint32_t transparency;", "transparency"),
        ("GN_QUALITY_HIGH = 2", "GN_QUALITY_HIGH = 7", "GN_QUALITY_HIGH"),
    ],
)
def test_any_other_change_is_caught(old, new, field):
    assert field in complaints(HEADER.replace(old, new))


def kind_in_c(declaration):
    if "*" in declaration:
        return "pointer"
    kinds = {"void": None, "gn_result": ctypes.c_int, "size_t": ctypes.c_size_t}
    kinds.update(dict.fromkeys(["gn_mesh", "gn_caster", "gn_light", "gn_view"], _abi.Handle))
    return kinds[declaration.split()[0]]


def kind_in_python(kind):
    is_pointer = kind in (ctypes.c_void_p, ctypes.c_char_p) or hasattr(kind, "contents")
    return "pointer" if is_pointer else kind


def test_functions_agree_with_the_header():
    for name, kinds in _abi.FUNCTIONS.items():
        result, arguments = re.search(rf"GN_API ([^(;]*)\b{name}\(([^)]*)\);", HEADER).groups()
        declared = [kind_in_c(part) for part in [result, *arguments.split(",")]]
        assert declared == [kind_in_python(kind) for kind in kinds], name


def test_the_wheel_has_the_headers_version_and_needs_only_numpy():
    version = re.findall(r"define GN_VERSION_\w+ (\d+)", HEADER)
    assert importlib.metadata.version("gnomon").split(".") == version
    assert [need.split(">")[0] for need in importlib.metadata.requires("gnomon")] == ["numpy"]
