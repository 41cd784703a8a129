import { useQuery } from "@tanstack/react-query";
import { BookOpen, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { can } from "../api/client";
import { plural, t } from "../i18n";
import { ActionsHeader, Button, Empty, ErrorState, IconButton, Loading, Page, Table } from "../kit";
import { basesQuery, useDelete } from "./api";
import { NameDialog } from "./NameDialog";
import "./knowledge.css";

export default function BasesPage() {
  const [adding, setAdding] = useState(false);
  return (
    <Page
      title={t("Knowledge")}
      description={t(
        "Documents for flows to answer from. Every flow in the workspace, and everyone who reads flows, can search them.",
      )}
      actions={
        can("edit") && (
          <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
            {t("New knowledge base")}
          </Button>
        )
      }
    >
      <Bases />
      {adding && <NameDialog onClose={() => setAdding(false)} />}
    </Page>
  );
}

function Bases() {
  const { data: bases, error, refetch } = useQuery(basesQuery);
  const remove = useDelete();
  if (!bases) return error ? <ErrorState error={error} onRetry={refetch} /> : <Loading />;
  if (bases.length === 0) {
    return (
      <Empty icon={BookOpen} title={t("No knowledge bases yet")}>
        {t("Gather help articles, policies or manuals in one, then search it with a “Search knowledge” node.")}
      </Empty>
    );
  }
  return (
    <Table label={t("Knowledge bases")}>
      <thead>
        <tr>
          <th>{t("Name")}</th>
          <th>{t("Documents")}</th>
          {can("edit") && <ActionsHeader />}
        </tr>
      </thead>
      <tbody>
        {bases.map(({ id, name, documents }) => (
          <tr key={id}>
            <th scope="row" className="knowledge-name">
              <Link href={`/knowledge/${id}`}>{name}</Link>
            </th>
            <td className="muted">{plural(documents, "{count} document", "{count} documents")}</td>
            {can("edit") && (
              <td className="knowledge-action">
                <IconButton
                  icon={Trash2}
                  label={t("Delete {name}", { name })}
                  onClick={() => remove(`knowledge/${id}/`, name)}
                />
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
