"""What a batch writes beside its outputs: records, a manifest, an index and a merge sheet."""
