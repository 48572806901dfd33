package dispatch

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// A job's claim is an entry in a key-value bucket: empty while the job is on offer,
// and then where the worker is that has it. An offer names the entry's revision,
// and each write succeeds only on the revision that it expects. So of a worker
// that takes a job and a hub that takes the offer back, exactly one wins.
//
// A bus with no port has only the resident worker, and needs no claims.
const claimsBucket = "drillhall-claims"

// provision makes whatever JetStream lacks.
func (b *Bus) provision(ctx context.Context) error {
	if b.js == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	// One that exists is left alone, since its owner may have given it replicas.
	_, err := b.js.KeyValue(ctx, claimsBucket)
	if errors.Is(err, jetstream.ErrBucketNotFound) {
		_, err = b.js.CreateKeyValue(ctx, jetstream.KeyValueConfig{Bucket: claimsBucket, TTL: 7 * 24 * time.Hour})
	}
	if err == nil {
		if _, err = b.js.ObjectStore(ctx, filesBucket); errors.Is(err, jetstream.ErrBucketNotFound) {
			_, err = b.js.CreateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: filesBucket, TTL: 24 * time.Hour})
		}
	}
	if err != nil {
		return fmt.Errorf("the NATS server must have JetStream, and let the hub use it: %w", err)
	}
	return nil
}

// reopen voids any offer of a job, and returns the number for a new one. Or else
// it returns the worker that has the job.
func (b *Bus) reopen(ctx context.Context, stamp string) (offer uint64, holder *Contact, _ error) {
	if b.js == nil {
		return 0, nil, nil
	}
	ctx, cancel := context.WithTimeout(ctx, offerPatience)
	defer cancel()
	claims, err := b.js.KeyValue(ctx, claimsBucket)
	for err == nil {
		var entry jetstream.KeyValueEntry
		switch entry, err = claims.Get(ctx, stamp); {
		case errors.Is(err, jetstream.ErrKeyNotFound):
			offer, err = claims.Create(ctx, stamp, nil)
		case err == nil && len(entry.Value()) > 0:
			holder = &Contact{}
			return 0, holder, json.Unmarshal(entry.Value(), holder)
		case err == nil:
			offer, err = claims.Update(ctx, stamp, nil, entry.Revision())
		}
		if !errors.Is(err, jetstream.ErrKeyExists) {
			break
		}
		err = nil // it has just been claimed
	}
	return offer, nil, err
}

// Claim takes up the offer of a job. If it returns nil, no other worker has the job, or ever will.
func (b *Bus) Claim(ctx context.Context, job Job, worker Contact) error {
	if job.Offer == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, offerPatience)
	defer cancel()
	claims, err := b.js.KeyValue(ctx, claimsBucket)
	if err == nil {
		holder, _ := json.Marshal(worker) // it is all text
		_, err = claims.Update(ctx, job.Stamp, holder, job.Offer)
	}
	return err
}
