"""A run as one RO-Crate zip file. The same run always packs to the same bytes."""

import json
import mimetypes
import shutil
import zipfile
from pathlib import Path

from rocrate.model import ContextEntity
from rocrate.rocrate import ROCrate

from factorscope.digests import file_digest
from factorscope.errors import FactorscopeError
from factorscope.provenance.manifest import NAME, Manifest
from factorscope.provenance.stored import CRATE, StoredRun
from factorscope.storage import atomic

_TYPES = mimetypes.MimeTypes()  # Python's own table, not this machine's


def pack(folder: Path, archive: Path, include_private: bool = False) -> None:
    """Pack what the manifest lists; ratings and user ids only with `include_private`."""
    if not folder.is_dir():
        raise FactorscopeError(f"{folder} is not a folder.")
    run = StoredRun(folder)
    if faults := run.faults():
        raise FactorscopeError("\n  ".join([f"{folder} does not match its manifest:", *faults]))
    if archive.exists() or archive.is_symlink():
        raise FactorscopeError(f"{archive} exists, and an archive is never overwritten.")
    files = {NAME: file_digest(folder / NAME)} | run.manifest.outputs
    files |= run.manifest.private if include_private else {}
    archive.parent.mkdir(parents=True, exist_ok=True)
    with atomic(archive, replace=False) as partial, zipfile.ZipFile(partial, "w") as packed:
        packed.writestr(_member(CRATE), _describe(run.manifest, files))
        for name in sorted(files):
            member = _member(name)
            member.file_size = (folder / name).stat().st_size
            with (folder / name).open("rb") as source, packed.open(member, "w") as target:
                shutil.copyfileobj(source, target)


def _member(name: str) -> zipfile.ZipInfo:
    member = zipfile.ZipInfo(name)  # dated 1980, whenever it is packed
    member.compress_type, member.external_attr = zipfile.ZIP_DEFLATED, 0o100644 << 16
    return member


def _describe(manifest: Manifest, files: dict[str, str]) -> str:
    crate = ROCrate()

    def entity(id_: str, kind: str, /, **properties: object) -> ContextEntity:
        given = {key: value for key, value in properties.items() if value}
        return crate.add(ContextEntity(crate, id_, {"@type": kind, **given}))

    crate.name = f"Results of factorscope {manifest.command}"
    crate.description = "Tables, figures and a report, with the settings and checksums of the run."
    crate.datePublished = manifest.date
    crate.license = (
        "Set by the depositor. The data that the results derive from keep their own terms."
    )
    parts = {
        name: crate.add_file(
            dest_path=name,
            properties={
                "name": name,
                "sha256": sha256,
                "encodingFormat": _TYPES.guess_type(name)[0] or "application/octet-stream",
            },
        )
        for name, sha256 in sorted(files.items())
    }
    data = [
        entity(
            f"#data-{name}",
            "CreativeWork",
            name=name,
            description=f"{about['title']} {about['caveat']}".strip(),
            creditText=about["citation"],
            conditionsOfAccess=about["terms"],
            identifier=[f"{file} sha256:{sha256}" for file, sha256 in about["files"].items()],
        )
        for name, about in manifest.inputs.items()
        if not about["missing"]
    ]
    tool = entity(
        "#factorscope",
        "SoftwareApplication",
        name="factorscope",
        version=manifest.versions["factorscope"],
    )
    action = entity(
        "#run",
        "CreateAction",
        name=crate.name,
        endTime=manifest.date,
        instrument=tool,
        object=data,
        result=list(parts.values()),
    )
    crate.root_dataset["mentions"] = action
    return json.dumps(crate.metadata.generate(), indent=1, sort_keys=True)
